"""A Markdown extension for maths, and for the parts of a page that are made from code.

`$...$` and `$$...$$` become MathML. A comment on a line of its own is a directive:

- `<!-- rule a b -->` shows the source of those operations;
- `<!-- source file name -->` shows one function of the package;
- `<!-- api module a b -->` shows the docstrings of those names, or of all the module's;
- `<!-- run code -->` runs code that the page does not show;
- `<!-- draw ... -->`, and each other name in `pictures.KINDS`, make a picture. The arguments are
  evaluated after the page's examples above them have run.
"""

import contextlib
import doctest
import html
import io
import re
import sys
from pathlib import Path

from latex2mathml.converter import convert
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from . import pictures
from .reference import reference_of
from .rules import listing_of, source_of

DIRECTIVE = re.compile(r"^<!-- (\w+) (.*) -->$", re.MULTILINE)
sys.path.append(str(Path(__file__).parents[1] / "examples"))


class Directives(Preprocessor):
    def run(self, lines):
        pieces = DIRECTIVE.split("\n".join(lines))
        scope, page = {}, ""
        for prose, kind, arguments in zip(pieces[::3], pieces[1::3], pieces[2::3]):
            page += prose + self.expand(kind, arguments, prose, scope)
        return (page + pieces[-1]).split("\n")

    def expand(self, kind, arguments, prose, scope):
        if kind == "rule":
            return source_of(arguments.split())
        if kind == "source":
            return listing_of(*arguments.split())
        if kind == "api":
            return reference_of(*arguments.split())
        with contextlib.redirect_stdout(io.StringIO()):
            for example in doctest.DocTestParser().get_examples(prose):
                if example.exc_msg is None:
                    exec(example.source, scope)
            if kind == "run":
                exec(arguments, scope)
                return ""
        svg = eval(f"picture({arguments})", {**scope, "picture": pictures.KINDS[kind]})
        style = "picture graph" if kind == "draw" else "picture"
        return self.md.htmlStash.store(f'<div class="{style}">{svg}</div>')


def mathml(latex):
    markup = convert(latex)
    if "\\" in html.unescape(markup):  # the converter lets unknown commands through
        raise ValueError(f"unknown LaTeX command in {latex!r}")
    # Without a maths font, a browser's dots and bars merge into the letter: so CSS draws them.
    for mark, name in (("2D9", "dot"), ("AF", "bar")):
        markup = re.sub(rf"<mo[^>]*>&#x0*{mark};</mo>", f'<mspace class="{name}"></mspace>', markup)
    return markup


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
        md.preprocessors.register(Directives(md), "directives", 28)  # before code fences are read
        md.preprocessors.register(Maths(md), "maths", 22)  # and this after
