"""Find a page's blocks of Python, and turn each into code that runs when it is pasted.

- A `pycon` block is a doctest. It sees what the page's earlier blocks defined.
- A `python exercise` block is for the reader to finish. Its check follows a `# Check` line.
- An indented `pycon` block after an exercise is that exercise's folded solution.
- A `pycon alone` block, as in the reference, and a `python` block each stand by themselves.
- A `python title="..."` block is a listing of the library's source, and does not run.
"""

import ast
import doctest
import re
import textwrap

FENCE = re.compile(r"^( *)```(pycon|python)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
CHECK = "# Check"


class Block:
    """`role` is "step", "exercise", "solution", "alone", "program" or "listing"."""

    def __init__(self, match):
        self.indent, language, self.options, text = match.groups()
        self.text, self.is_doctest = textwrap.dedent(text), language == "pycon"
        self.check = ""  # for a solution, that of its exercise
        if self.is_doctest:
            self.role = (
                "alone" if "alone" in self.options else "solution" if self.indent else "step"
            )
        else:
            is_listing = "title=" in self.options
            self.role = (
                "exercise" if "exercise" in self.options else "listing" if is_listing else "program"
            )

    def examples(self):
        return doctest.DocTestParser().get_examples(self.text)

    def source(self):
        """The code without prompts or output, for the editor."""
        if not self.is_doctest:
            return self.text
        return "".join(example.source for example in self.examples())

    def pasteable(self):
        """The code as both a file and the prompt take it. It prints what the prompt would show."""
        if not self.is_doctest:
            return _for_the_prompt(self.text)
        return _for_the_prompt("".join(map(_as_statement, self.examples())))


def blocks_of(page):
    found, check = [Block(match) for match in FENCE.finditer(page)], ""
    for block in found:
        if block.role == "exercise":
            check = CHECK + block.text.partition(CHECK)[2]
        block.check = check if block.role == "solution" else ""
    return found


def _as_statement(example):
    source, body = example.source, ast.parse(example.source).body
    if example.exc_msg:
        return (
            f"try:\n{textwrap.indent(source, '    ')}except Exception as error:\n    print(error)\n"
        )
    if not example.want or len(body) != 1 or not isinstance(body[0], ast.Expr):
        return source
    value = body[0].value
    if getattr(getattr(value, "func", None), "id", "") == "print":
        return source
    return f"print({ast.get_source_segment(source, value)})\n"


def _for_the_prompt(source):
    """There, an empty line ends a statement of several lines, and nothing else does."""
    tree, lines = ast.parse(source), source.splitlines()
    texts = [x for x in ast.walk(tree) if isinstance(x, (ast.Constant, ast.JoinedStr))]
    in_text = {n for x in texts for n in range(x.lineno + 1, x.end_lineno + 1)}
    inner = {n for x in tree.body for n in range(x.lineno, x.end_lineno)} - in_text
    ends = {x.end_lineno for x in tree.body if hasattr(x, "body")}
    kept = [
        line + "\n" * (1 + (n in ends and (n == len(lines) or bool(lines[n].strip()))))
        for n, line in enumerate(lines, 1)
        if line.strip() or n not in inner
    ]
    return "".join(kept)
