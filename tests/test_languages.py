import ast
import re

import ipywidgets
import pytest

from ninthage_helpers import Unit, draw, drill, explore, set_language
from ninthage_helpers.i18n import LOCALE
from ninthage_helpers.i18n.language_file import fields_of
from tools import locale


def test_template_and_russian_are_current_with_the_code():
    assert (LOCALE / "template.pot").read_bytes() == locale.as_bytes(locale.template()), "run: make locale"
    for path in LOCALE.glob("*.po"):
        assert path.read_bytes() == locale.as_bytes(locale.refreshed(path)), "run: make locale"


def test_no_message_hides_from_the_template():
    """Babel does not look inside f-strings, nor inside a call that stands in another."""
    known, marking = locale.template(), ("_", "N_", "lettering", "remark", "ngettext")
    for path in LOCALE.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in marking:
                assert not isinstance(node.args[0], ast.Constant) or node.args[0].value in known, path


def test_every_string_is_translated_with_all_its_fields():
    for entry in list(locale.refreshed(LOCALE / "ru.po"))[1:]:
        source, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert len(forms) == (3 if entry.pluralizable else 1), source
        for form in forms:
            assert re.search("[а-яё]", form) or re.fullmatch(r"{\w+}", source), source
            assert fields_of(form) == fields_of(source)


@pytest.mark.parametrize(
    ("ranks", "words"), [(1, "1 ряд "), (3, "3 ряда"), (5, "5 рядов"), (11, "11 рядов"), (21, "21 ряд ")]
)
def test_russian_plurals(ranks, words):
    assert words in draw(Unit(ranks, 2), lang="ru").caption


def test_numbers_follow_the_language_and_an_argument_wins(figure_1):
    set_language("ru")
    russian, english = (draw(figure_1, show=["footprint", "centre"], lang=lang).caption for lang in (None, "en"))
    assert "5\u00a0825 мм²" in russian and "62,5" in russian
    assert "5,825 mm²" in english and "62.5" in english


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="Use en, ru or"):
        set_language("xx")


def test_a_translation_stays_text_in_a_widget(tmp_path):
    catalog = locale.template()
    for entry in list(catalog)[1:]:
        entry.string = [f"<i>{form}" for form in entry.id] if entry.pluralizable else f"<i>{entry.id}"
    (path := tmp_path / "de.po").write_bytes(locale.as_bytes(catalog))
    for live in (explore(Unit(), Unit(centre=(0, 90)), lang=path), drill("test", lang=path)):
        shown = [widget.value for widget in live.children[1].children if isinstance(widget, ipywidgets.HTML)]
        assert len(shown) >= 2 and all(text.startswith("&lt;i&gt;") and "<" not in text for text in shown)


def test_a_reworded_message_is_found_under_its_former_key(tmp_path):
    (path := tmp_path / "de.po").write_text(
        'msgid "There is no language “{name}”. Use en, ru or the path of a .po file."\nmsgstr "Kein {name}."', "utf-8"
    )
    set_language(path)
    with pytest.raises(ValueError, match="Kein xx"):
        set_language("xx")
