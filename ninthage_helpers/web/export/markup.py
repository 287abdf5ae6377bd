"""A notebook's Markdown, formulas and HTML as a piece of a page in which nothing can run."""

import re
from html import escape, unescape

from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from turbohtml import Element, parse_fragment
from turbohtml.clean import Policy, sanitize

TEXT = """a abbr b big blockquote br caption center cite code col colgroup dd del details div dl dt em figcaption figure
font h1 h2 h3 h4 h5 h6 hr i input ins kbd li mark ol p pre q s samp section small span strike strong sub summary sup
table tbody td tfoot th thead tr tt u ul var audio img source video"""
MATH = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable
mtd mtext mtr munder munderover"""
ATTRIBUTES = """align alt checked class color colspan controls disabled href id lang open rowspan src start style title
type width accent columnalign display displaystyle fence form linethickness mathvariant maxsize minsize stretchy"""
POLICY = Policy(
    tags=frozenset(f"{TEXT} {MATH}".split()),
    attributes={"*": frozenset(ATTRIBUTES.split()), "a": frozenset({"name"})},
    url_schemes=frozenset({"http", "https", "mailto", "data", "attachment"}),
)
FORMULA = re.compile(r"(?<![\\$])(\$\$?)([^$<>]+)\1")
NOT_TYPESET = "not-typeset"  # the class of a formula that is shown as it was typed


def from_markdown(markdown: str) -> str:
    return str(MarkdownWithMath(renderer=_Renderer(escape=False)).render(markdown))


def cleaned(html: str) -> Element:
    """Any tag that is not one of plain text is shown as it was typed."""
    return parse_fragment(sanitize(html, POLICY))


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _typeset(body, "inline")

    def block_math(self, body: str) -> str:
        return _typeset(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        if name.rstrip("*") == "equation":
            return _typeset(body, "block")
        name = "align*" if name.rstrip("*") in ("align", "eqnarray", "gather") else name  # Jupyter numbers no lines
        return _typeset(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def block_html(self, html: str) -> str:
        """Markdown does not look inside HTML, but Jupyter finds formulas there too."""
        if not re.search("<(pre|code|script)", html):
            html = FORMULA.sub(lambda at: _typeset(unescape(at[2]), "block" if at[1] == "$$" else "inline"), html)
        return super().block_html(html)

    def _embed_image_or_attachment(self, src: str) -> str:
        """nbconvert fails at a space in an attachment's name, so addresses.py finds all pictures."""
        return src


def _typeset(tex: str, display: str) -> str:
    """As MathML, which browsers lay out by themselves."""
    try:
        mathml = convert(re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", tex), display=display)
    except Exception:  # its errors have no class in common
        mathml = ""
    mathml = re.sub(r' xmlns="[^"]*"', "", mathml, count=1)  # or in a heading nbconvert would rename its tags
    is_understood = mathml and not re.search(r">\\[a-zA-Z]", mathml)
    return mathml if is_understood else f'<code class="{NOT_TYPESET}">{escape(tex)}</code>'
