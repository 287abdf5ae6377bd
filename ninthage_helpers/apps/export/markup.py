"""A notebook's Markdown and HTML as a piece of a page that runs nothing.

It filters the HTML itself, because nh3 drops an unknown tag, and a teacher's <name> must show as it was typed.
"""

import re
import uuid
import warnings
from html import escape, unescape

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from . import formulas

# No tag here makes a browser read what it holds as anything but HTML, as script, style, svg or textarea would.
TEXT_TAGS = """a abbr b big blockquote br caption center cite code col colgroup dd del details div dl dt em figcaption
figure font h1 h2 h3 h4 h5 h6 hr i input ins kbd li mark ol p pre q s samp section small span strike strong sub summary
sup table tbody td tfoot th thead tr tt u ul var audio img source video"""
TEXT_ATTRIBUTES = "align alt checked class color colspan controls disabled id lang open rowspan start style title type"
TAGS = {*TEXT_TAGS.split(), *formulas.TAGS}
ATTRIBUTES = {*TEXT_ATTRIBUTES.split(), *formulas.PLAIN_ATTRIBUTES, *formulas.DRAWN_BY_CSS}
# `link_to` and `embedded` then decide what becomes of each address.
OWN_ATTRIBUTES = {"a": {"href", "name"}} | {tag: {"src"} for tag in ("img", "audio", "video", "source")}

CODE_OR_FORMULA = re.compile(
    r"""
      (?P<ticks>`+|~~~+) .+? (?P=ticks) | <(?P<tag>pre|code)\b .*? </(?P=tag)>  # code holds no formulas
    | \$\$ (?P<block>.+?) \$\$ | \\\\\[ (?P<bracketed>.+?) \\\\\]
    | (?P<environment> \\begin\{(?P<name>[a-zA-Z]+\*?)\} .*? \\end\{(?P=name)\} )
    | \$ (?P<inline>(?:\\. | [^$\\\n] | \n(?!\s*\n))+) \$ (?!\d)  # "$5 or $6" is two prices
    | \\\\\( (?P<parenthesised>.+?) \\\\\)
    | \\.  # such as \$
    """,
    re.DOTALL | re.VERBOSE,
)


def parsed(html: str) -> Tag:
    with warnings.catch_warnings(action="ignore"):  # Beautiful Soup warns of any text that looks like a file's name
        return BeautifulSoup(html, "html.parser")


def from_markdown(markdown: str) -> str:
    """Render Markdown as Jupyter does: the formulas are set aside first, so that no | or * in one counts as markup."""
    stand_in = f"formula{uuid.uuid4().hex}"
    found: list[re.Match[str]] = []

    def set_aside(match: re.Match[str]) -> str:
        if match.lastgroup in (None, "ticks", "tag"):
            return match[0]
        found.append(match)
        return f"{stand_in}n{len(found) - 1}n"

    html = MarkdownWithMath(renderer=PlainPictures(escape=False)).render(CODE_OR_FORMULA.sub(set_aside, markdown))

    def put_back(place: re.Match[str]) -> str:
        formula, before = found[int(place[1])], html[: place.start()]
        is_in_a_tag = before.rfind("<") > before.rfind(">")
        # An indent makes code that the search for formulas did not notice.
        is_in_code = before.rfind("<code") > before.rfind("</code>")
        if is_in_a_tag or is_in_code:
            return escape(formula[0])
        kind = str(formula.lastgroup)
        tex = re.sub(r"&(?:lt|gt|amp);", lambda entity: unescape(entity[0]), formula[kind])
        if markdown[: formula.start()].rpartition("\n")[2].lstrip().startswith(">"):
            tex = re.sub(r"\n[ >]*", "\n", tex)  # Drop the marks with which Markdown continues a quotation.
        return formulas.typeset(tex, is_block=kind not in ("inline", "parenthesised"))

    return re.sub(rf"{stand_in}n(\d+)n", put_back, html)


def cleaned(html: str) -> Tag:
    """Parse HTML and keep only its plain formatting. Any other tag is shown as it was typed."""
    piece = parsed(html)
    for hidden in [each for each in piece.descendants if isinstance(each, PreformattedString)]:  # such as a comment
        hidden.extract()
    for tag in piece.select("*"):
        if tag.name in TAGS:
            allowed = ATTRIBUTES | OWN_ATTRIBUTES.get(tag.name, set())
            tag.attrs = {name: value for name, value in tag.attrs.items() if name in allowed}
        else:
            attributes = "".join(f' {name}="{" ".join(tag.get_attribute_list(name))}"' for name in tag.attrs)
            tag.insert_before(f"<{tag.name}{attributes}>")
            if f"</{tag.name}>" in html.lower():
                tag.insert_after(f"</{tag.name}>")
            tag.unwrap()
    return piece


class PlainPictures(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Leave a picture's address as it is, for `embedded` to find. nbconvert fails at a space in an attachment's
        name.
        """
        return str(super(IPythonRenderer, self).image(text, url, title))
