"""A Markdown extension for maths, for blocks of Python, and for what is made from the source.

`$...$` and `$$...$$` become MathML, and `blocks.py` describes the blocks. A comment on a line of
its own is a directive. These become Markdown:

- `<!-- rule a b -->` shows the source of those operations;
- `<!-- source file name -->` shows one function of the package;
- `<!-- program file options -->` is a block that holds a program of `docs/examples`;
- `<!-- api module a b -->` is the reference for those names;
- `<!-- advice table -->` is what to write for each name that the library lacks.

And these are pictures:

- `<!-- svg file -->` is a diagram from `docs/diagrams`;
- `<!-- show expression -->` is a plot or a drawing, made from what the blocks above it defined;
- `<!-- steps expression -->` is a slider through the backward pass of that Value.
"""

import re
import sys
from pathlib import Path
from unittest import mock

from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

import micrograd_pure as mp
from micrograd_pure.advice import TABLE

from . import cells
from .blocks import FENCE, blocks_of
from .maths import Maths
from .reference import reference_of
from .rules import listing_of, source_of

DOCS = Path(__file__).parents[1]
BLOCK_OR_PICTURE = re.compile(
    FENCE.pattern + r"|^( *)<!-- (svg|show|steps) ([^\n]*) -->$", FENCE.flags
)


def program(file, *options):
    source = (DOCS / "examples" / file).read_text(encoding="utf-8")
    return f"```python {' '.join(options)}\n{source}```"


def advice(form):
    rows = [(" ".join(f"`{name}`" for name in names.split()), text) for names, text in TABLE]
    cells = [f"| {names} | {text.replace('`|`', '<code>&#124;</code>')} |" for names, text in rows]
    return "\n".join(["| Not here | What to do |", "|---|---|", *cells])


def with_text_directives(page):
    makers = {
        "rule": lambda *names: source_of(names),
        "source": listing_of,
        "program": program,
        "api": reference_of,
        "advice": advice,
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


class SiteExtension(Extension):
    def extendMarkdown(self, md):
        md.preprocessors.register(Blocks(md), "blocks", 28)  # before other code fences are read
        md.preprocessors.register(Maths(md), "maths", 22)  # and this after
