"""Run a page's code as the prompt would, and collect what it shows.

The build uses this to fill in each block's output. The browser uses it to run a block again.
"""

import ast
import contextlib
import io
import traceback


class _Screen(io.RawIOBase):
    def __init__(self, show):
        self.show = show

    def writable(self):
        return True

    def write(self, data):
        self.show("text", bytes(data).decode())
        return len(data)


class Session:
    """One page's variables. `show(kind, text)` gets each piece of "text", "error" or "svg"."""

    def __init__(self, show):
        self.show = show
        self.names = {"__name__": "__main__", "print": self._print}

    def _print(self, *things, **options):
        if len(things) == 1 and type(things[0]).__name__ == "Plot":
            self.show("svg", things[0].svg())
        else:
            print(*things, **options)

    def run(self, source, carry_on=False, apart=False):
        """Run `source`, and tell if nothing failed.

        After an error it stops, unless it is to `carry_on`. If it runs `apart`, the names that it
        binds are dropped afterwards.
        """
        names, succeeded = dict(self.names) if apart else self.names, True
        screen = io.TextIOWrapper(_Screen(self.show), "utf-8", newline="", write_through=True)
        with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
            try:
                statements = ast.parse(source, "<block>").body
            except SyntaxError as error:
                return self._report(error)
            for statement in statements:
                try:
                    self._execute(statement, names)
                except (Exception, SystemExit) as error:
                    succeeded = self._report(error)
                    if not carry_on:
                        break
        return succeeded

    def _execute(self, statement, names):
        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), "<block>", "exec"), names)
            return
        value = eval(compile(ast.Expression(statement.value), "<block>", "eval"), names)
        is_docstring = isinstance(statement.value, ast.Constant) and statement.lineno == 1
        if hasattr(value, "_repr_svg_"):
            self.show("svg", value._repr_svg_())
        elif value is not None and not (is_docstring and isinstance(value, str)):
            self.show("text", repr(value) + "\n")

    def _report(self, error):
        self.show("error", "".join(traceback.format_exception_only(type(error), error)))
        return False
