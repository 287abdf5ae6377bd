"""LaTeX formulas as MathML, which browsers lay out by themselves. One that would not come out right stays as typed."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

NOT_TYPESET = "not-typeset"  # the class of a formula that is shown as it was typed

TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable
mtd mtext mtr munder munderover""".split()  # noqa: SIM905
# Every browser follows these attributes, or can ignore them with no change of meaning.
PLAIN_ATTRIBUTES = """accent columnspacing depth display displaystyle fence form height linethickness lspace
mathbackground mathcolor mathsize maxsize minsize movablelimits rowspacing rspace scriptlevel separator stretchy
voffset width""".split()  # noqa: SIM905
# Chromium ignores these, so export.css draws each of the values that are listed.
STRIKES = {"updiagonalstrike", "downdiagonalstrike", "updiagonalstrike downdiagonalstrike", "horizontalstrike"}
DRAWN_BY_CSS = {
    "notation": {"box", *STRIKES},
    "mathvariant": {"normal", "bold", "italic", "bold-italic", "monospace", "sans-serif"},
    "columnalign": {"left", "center", "right"},
}
ENVIRONMENTS = re.compile(r"align\*|array|cases|split|(?:[pbBvV]|small)?matrix\*?")


def typeset(tex: str, is_block: bool) -> str:
    """Return a formula's HTML: MathML, or else the formula as typed, in an element of the class `NOT_TYPESET`."""
    try:
        math = convert_to_element(_in_known_terms(tex), display="block" if is_block else "inline")
        del math.attrib["xmlns"]
        for element in math.iter():
            _mend(element)
    except Exception:  # the converter's errors have no class in common
        return f'<code class="{NOT_TYPESET}">{escape(tex)}</code>'
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _in_known_terms(tex: str) -> str:
    """Respell what the converter lacks, and raise ValueError for what it would quietly get wrong."""
    tex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", tex)
    tex = re.sub(r"\\not\s*=", r"\\neq ", tex)
    # Jupyter numbers no lines, so all of these are the same to it.
    tex = re.sub(r"(\\(?:begin|end))\{(?:align|aligned|eqnarray|gather|gathered)\*?\}", r"\1{align*}", tex)
    is_unknown = not all(map(ENVIRONMENTS.fullmatch, re.findall(r"\\begin\{([^}]*)\}", tex)))
    braces = re.sub(r"\\.", "", tex)
    if is_unknown or braces.count("{") != braces.count("}") or re.search(r"\\tag\b", tex):
        raise ValueError(tex)
    return tex


def _mend(element: Element) -> None:
    """Turn an element's text into plain text, and raise ValueError if a browser would not show what was meant."""
    text = element.text or ""
    if "&#x029F8;" in text:
        raise ValueError(text)  # the stroke of \not, which most fonts lack
    if element.tag not in TAGS or text == "&" or re.search(r"\\[^%&#_${}]|(?<!\\)\$", text):
        raise ValueError(text)  # an unknown command, a stray &, or a formula inside \text
    for name, value in element.attrib.items():
        if name not in PLAIN_ATTRIBUTES and value not in DRAWN_BY_CSS.get(name, ()):
            raise ValueError(name)
    text = re.sub(r"\\(.)", r"\1", text)
    element.text = re.sub(r"&#x[0-9A-Fa-f]+;", lambda code: unescape(code[0]), text)
