"""A Markdown extension for maths, for blocks of Python, and for what is made from the source.

`$...$` and `$$...$$` become MathML, and `blocks.py` describes the blocks. A comment on a line of
its own is a directive. These become Markdown:

- `<!-- rule a b -->` shows the source of those operations;
- `<!-- source file name -->` shows one function of the package;
- `<!-- program file options -->` is a block that holds a program of `docs/examples`;
- `<!-- api module a b -->` is the reference for those names.

And these are pictures:

- `<!-- svg file -->` is a diagram from `docs/diagrams`;
- `<!-- show expression -->` is a plot or a drawing, made from what the blocks above it defined;
- `<!-- steps expression -->` is a slider through the backward pass of that Value.
"""

import html
import re
import sys
from pathlib import Path
from unittest import mock

from latex2mathml.converter import convert
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

import micrograd_pure as mp

from . import cells
from .blocks import FENCE, blocks_of
from .reference import reference_of
from .rules import listing_of, source_of

DOCS = Path(__file__).parents[1]
BLOCK_OR_PICTURE = re.compile(
    FENCE.pattern + r"|^( *)<!-- (svg|show|steps) ([^\n]*) -->$", FENCE.flags
)
FUNCTIONS = "sin|cos|tan|sinh|cosh|tanh|arcsin|arccos|arctan|ln|log|exp|det|max|min"
SIGN = r"(<mo[^>]*>&#x000(?:3D|28|2C|5B);</mo>)<mo>(&#x02212;)</mo>"  # a minus after = ( , or [


def program(file, *options):
    source = (DOCS / "examples" / file).read_text(encoding="utf-8")
    return f"```python {' '.join(options)}\n{source}```"


def with_text_directives(page):
    makers = {
        "rule": lambda *names: source_of(names),
        "source": listing_of,
        "program": program,
        "api": reference_of,
    }
    pattern = rf"(?m)^<!-- ({'|'.join(makers)}) (.*) -->$"
    return re.sub(pattern, lambda match: makers[match[1]](*match[2].split()), page)


class Blocks(Preprocessor):
    def run(self, lines):
        text, page = with_text_directives("\n".join(lines)), cells.Page()
        blocks = iter(blocks_of(text))

        def stored(match):
            if match[2]:
                indent, markup = match[1], page.cell(next(blocks))
            else:
                indent, markup = match[5], self.picture(match[6], match[7], page.session.names)
            return indent + self.md.htmlStash.store(markup)

        with mock.patch.object(sys, "argv", [str(DOCS / "examples" / "program.py")]):
            return BLOCK_OR_PICTURE.sub(stored, text).split("\n")

    def picture(self, kind, argument, names):
        if kind == "svg":
            return cells.picture((DOCS / "diagrams" / argument).read_text(encoding="utf-8"))
        found = eval(argument, {"mp": mp, **names})
        return cells.slider(found) if kind == "steps" else cells.picture(found.svg())


def mathml(latex):
    markup = convert(latex)
    if "\\" in html.unescape(markup):  # the converter lets unknown commands through
        raise ValueError(f"unknown LaTeX command in {latex!r}")
    # TeX leaves a little room around a function's name, or "sin h" would read as "sinh".
    space = '<mspace width="0.17em"></mspace>'
    name = rf"<m[io]>(?:{FUNCTIONS})</m[io]>"
    markup = re.sub(
        rf"(?<!<msup>)(?<!<msub>)({name})(?=<mi|<mn|<mover|<msub|<mfrac)", rf"\1{space}", markup
    )
    markup = re.sub(rf"(<msup>{name}<mn>\d</mn></msup>)", rf"\1{space}", markup)
    markup = re.sub(rf"(</mi>|</mn>|</mover>)((?:<msup>)?{name})", rf"\1{space}\2", markup)
    markup = re.sub(SIGN, r'\1<mo form="prefix">\2</mo>', markup)
    return re.sub(
        r"<mover>(?=.{1,60}?<mo[^>]*>&#x0*(2D9|AF|5E|2DC|7E);</mo></mover>)",
        '<mover accent="true">',
        markup,
    )


class Maths(Preprocessor):
    def run(self, lines):
        def stored(match):
            if match["code"]:
                return match["code"]
            if match["inline"]:
                return self.md.htmlStash.store(mathml(match["inline"]))
            parts = "".join(map(mathml, match["block"].split(r"\qquad")))  # these may wrap
            return self.md.htmlStash.store(f'<div class="formula">{parts}</div>')

        pattern = r"(?P<code>`[^`]+`)|\$\$(?P<block>.+?)\$\$|\$(?P<inline>[^$\n]+)\$"
        return re.sub(pattern, stored, "\n".join(lines)).split("\n")


class SiteExtension(Extension):
    def extendMarkdown(self, md):
        md.preprocessors.register(Blocks(md), "blocks", 28)  # before other code fences are read
        md.preprocessors.register(Maths(md), "maths", 22)  # and this after
