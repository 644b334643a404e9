"""A block of Python as HTML: each statement, what it shows, and buttons to run and change it."""

import html
import re

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import micrograd_pure as mp

from .session import Session

BUTTONS = "".join(
    f'<button data-do="{name.lower()}">{name}</button>' for name in ("Run", "Edit", "Copy")
)


def code(source):
    """Each line is an element, so that a long one wraps under its own start."""
    lines = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    indents = [len(line) - len(line.lstrip()) for line in source.strip("\n").splitlines()]
    spans = [
        f'<span class="line" style="--hang:{n + 2}ch">{line}\n</span>'
        for line, n in zip(lines, indents)
    ]
    return f'<pre class="input">{"".join(spans)}</pre>'


def picture(svg):
    return f'<div class="picture">{svg}</div>'


class Page:
    """Runs a page's blocks in order, as it makes their HTML."""

    def __init__(self):
        self._shown = []
        self.session = Session(self._show)

    def _show(self, kind, text):
        if self._shown and kind == self._shown[-1][0] == "text":
            text = self._shown.pop()[1] + text
        self._shown.append((kind, text))

    def _output(self, session, source, may_fail=False):
        self._shown.clear()
        if not session.run(source) and not may_fail:
            raise RuntimeError(f"{source}\n{self._shown[-1][1]}")
        return "".join(
            picture(text)
            if kind == "svg"
            else f'<pre class="{kind}">{html.escape(text.rstrip())}</pre>'
            for kind, text in self._shown
        )

    def cell(self, block):
        if block.role == "listing":
            title = html.escape(re.search(r'title="(.*?)"', block.options)[1])
            bar = f'<div class="bar"><span>{title}</span></div>'
            return f'<div class="cell highlight">{bar}{code(block.text)}</div>'
        session = self.session if block.role == "step" else Session(self._show)
        if block.role == "solution":
            session.names.update(self.session.names)
        if block.is_doctest:
            body = "".join(
                code(x.source) + self._output(session, x.source, x.exc_msg)
                for x in block.examples()
            )
        else:
            runs = block.role == "program" and "unrun" not in block.options
            body = code(block.text) + (self._output(session, block.text) if runs else "")
        data = {
            "role": block.role,
            "source": block.source(),
            "copy": block.pasteable(),
            "check": block.check,
        }
        attributes = " ".join(f'data-{name}="{html.escape(text)}"' for name, text in data.items())
        buttons = BUTTONS[BUTTONS.rindex("<button") :] if "unrun" in block.options else BUTTONS
        bar = f'<div class="bar" data-search-exclude>{buttons}</div>'
        return (
            f'<div class="cell highlight" {attributes}>{bar}<div class="written">{body}</div></div>'
        )


def slider(root):
    """Every step of a backward pass, drawn in advance, so that stepping needs no Python."""
    steps = list(mp.backward_steps(root))
    frames = "".join(
        f"<figure{' hidden' * bool(i)}><figcaption>{i + 1}. {html.escape(str(step))}</figcaption>"
        f"{picture(mp.draw_dot(root, step=step).svg())}</figure>"
        for i, step in enumerate(steps)
    )
    label = 'aria-label="Step of the backward pass"'
    control = f'<input type="range" min="1" max="{len(steps)}" value="1" {label}>'
    return f'<div class="steps" data-search-exclude>{control}{frames}</div>'
