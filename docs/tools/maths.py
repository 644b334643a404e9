"""LaTeX between dollar signs, as MathML with TeX's spacing."""

import html
import re

from latex2mathml.converter import convert
from markdown.preprocessors import Preprocessor

FUNCTIONS = "sin|cos|tan|sinh|cosh|tanh|arcsin|arccos|arctan|ln|log|exp|det|max|min"
NAME, SPACE = rf"<m[io]>(?:{FUNCTIONS})</m[io]>", '<mspace width="0.17em"></mspace>'
#: What to mend in the converter's output.
MENDS = [
    # TeX leaves a little room around a function's name, or "sin h" would read as "sinh".
    (rf"(?<!<msup>)(?<!<msub>)({NAME})(?=<mi|<mn|<mover|<msub|<mfrac)", rf"\1{SPACE}"),
    (rf"(<msup>{NAME}<mn>\d</mn></msup>)", rf"\1{SPACE}"),
    (rf"(</mi>|</mn>|</mover>)((?:<msup>)?{NAME})", rf"\1{SPACE}\2"),
    (rf"(&#x00029;</mo>)({NAME})", rf"\1{SPACE}\2"),
    # A prime is raised already, and infinity is no operator.
    (r"<msup>(<mi>\w</mi><mi>&#x0203[23];</mi>)</msup>", r"<mrow>\1</mrow>"),
    (r"<mo>(&#x0221E;)</mo>", r"<mn>\1</mn>"),
    # There is no room around a slash, a partial d, or a minus that follows one of = ( , [.
    (r"<mo>(&#x0002F;|&#x02202;)", r'<mo lspace="0" rspace="0">\1'),
    (r"(<mo[^>]*>&#x000(?:3D|28|2C|5B);</mo>)<mo>(&#x02212;)", r'\1<mo form="prefix">\2'),
    (r"<mover>(?=.{1,60}?<mo[^>]*>&#x0*(2D9|AF|5E|2DC|7E);</mo></mover>)", '<mover accent="true">'),
    (r"&#x0005E;(?=</mo></mover>)", "&#x002C6;"),  # a hat, not a caret
]
PIECE = r"(?P<code>`[^`]+`)|\$\$(?P<block>.+?)\$\$|\$(?P<inline>[^$\n]+)\$(?P<stop>[.,;:?)]*)"


def mathml(latex):
    markup = convert(latex)
    if "\\" in html.unescape(markup):  # the converter lets unknown commands through
        raise ValueError(f"unknown LaTeX command in {latex!r}")
    for pattern, mended in MENDS:
        markup = re.sub(pattern, mended, markup)
    return markup


class Maths(Preprocessor):
    def run(self, lines):
        return re.sub(PIECE, self.stored, "\n".join(lines)).split("\n")

    def stored(self, match):
        if match["code"]:
            return match["code"]
        if match["inline"]:  # punctuation stays on its line
            markup = f'<span class="maths">{mathml(match["inline"])}{match["stop"]}</span>'
        else:
            parts = "".join(map(mathml, match["block"].split(r"\qquad")))  # these may wrap
            markup = f'<div class="formula">{parts}</div>'
        return self.md.htmlStash.store(markup)
