"""A translator's .po file gives the right label, or an error with its line."""

import pytest

from ninthage_helpers import Style, Unit, draw, load
from ninthage_helpers.i18n import language
from tests.helpers import ROOT, assert_legible, texts

HEAD = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
CENTRE = '\nmsgid "Centre"\nmsgstr "Mitte"\n'
RANKS = 'msgid "{n} rank"\nmsgid_plural "{n} ranks"\n'


def po(folder, text, name="de.po"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


VALID = {
    "no header": CENTRE,
    "a comment after the text": HEAD + CENTRE.replace('"Mitte"', '"Mitte" # checked'),
    "seconds in the date": HEAD + '"PO-Revision-Date: 2024-05-06 10:11:12+0000\\n"' + CENTRE,
    "unfilled plural forms": HEAD + '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"' + CENTRE,
    "an unknown language": HEAD + '"Language: LANGUAGE\\n"' + CENTRE,
    "one line, in parts": HEAD + 'msgid "Cen" "tre" msgstr "M\\151t" "te"',
    "what msgmerge leaves": f'#, fuzzy\n{HEAD}#, fuzzy\n#~| msgid "a"\n#~ msgid "b"\n#| msgid "c"{CENTRE}',
    "a context": HEAD + CENTRE + 'msgctxt "town"\nmsgid "Centre"\nmsgstr "Zentrum"',
    "a stated charset": (HEAD.replace("UTF-8", "ISO-8859-1") + "# Übung" + CENTRE).encode("latin-1"),
}


@pytest.mark.parametrize("how", VALID)
def test_what_msgfmt_accepts_is_read(tmp_path, how):
    assert texts(draw(Unit(3, 5), show="centre", lang=po(tmp_path, VALID[how])).svg) == ["Mitte"]


@pytest.mark.parametrize("slip", ['"Mitte', "Mitte", '"Die "Mitte""', "“Mitte”", '"Mi\\tte\\q"', ""])
def test_a_slip_is_an_error_with_its_line(tmp_path, slip):
    with pytest.raises(ValueError, match=r"de\.po, line 6: .*cannot be read"):
        language(po(tmp_path, HEAD + CENTRE.replace('"Mitte"', slip)))


def test_a_lost_placeholder_is_an_error_where_it_would_be_drawn(tmp_path):
    ruler = "True scale: print at 100%, and this ruler measures {length} mm."
    lang = po(tmp_path, HEAD + CENTRE + f'msgid "{ruler}"\nmsgstr "Lineal"')
    assert "Mitte" in draw(Unit(3, 5), show="centre", lang=lang).svg
    with pytest.raises(ValueError, match="line 8: copy the words in braces"):
        draw(Unit(), style=Style(true_scale=True), lang=lang).save(tmp_path / "a.svg")


def test_a_language_with_one_plural_form(tmp_path):
    lang = po(tmp_path, HEAD + '"Plural-Forms: nplurals=1; plural=0;\\n"\n' + RANKS + 'msgstr[0] "{n} sıra"', "tr.po")
    assert "3 sıra" in draw(Unit(3, 5), lang=lang).caption


def test_a_file_in_gettexts_own_layout_goes_by_its_language(tmp_path):
    assert language(po(tmp_path, HEAD + CENTRE, "fr/LC_MESSAGES/messages.po")).code == "fr"
    assert language(po(tmp_path, HEAD + '"Language: de\\n"' + CENTRE, "messages.po")).code == "de"


def test_names_and_plain_texts_are_translated_and_a_dialect_finds_its_language(tmp_path):
    figure = '[[unit]]\nname = "Spears"\n[[note]]\ntext = "After"\n[[note]]\ntext.en = "Before"\ntext.de = "Vorher"'
    (tmp_path / "a.toml").write_text(figure)
    lang = po(tmp_path, 'msgid "Spears"\nmsgstr "Speere"\nmsgid "After"\nmsgstr "Nachher"', "de_DE.po")
    assert texts(load(tmp_path / "a.toml", lang=lang).svg) == ["Speere", "Nachher", "Vorher"]


def test_long_labels_leave_the_unit_legible_or_say_why_not(tmp_path):
    words = {"Centre": "Mittelpunkt der Einheit", "Front arc": "Frontbereich", "Rear arc": "Rückenbereich"}
    words |= {"Right flank arc": "Rechter Flankenbereich", "Left flank arc": "Linker Flankenbereich"}
    lang = po(tmp_path, "".join(f'msgid "{english}"\nmsgstr "{german}"\n' for english, german in words.items()))
    page = load(ROOT / "figures/figure-1.toml", lang=lang, style=Style(width=70, captions=False)).page
    assert_legible(page, least=7)
    assert 125 * page.view.scale > page.width / 3 and not page.crowded
    with pytest.warns(UserWarning, match="too small to read"):
        load(ROOT / "figures/figure-1.toml", lang=lang, style=Style(width=54, captions=False)).save(tmp_path / "a.svg")


def test_a_latex_command_in_a_translation_keeps_its_backslash(tmp_path):
    path = po(tmp_path, HEAD + r'msgid "Centre" msgstr "5 \times 3\nunits\t1 \\beta"')
    assert language(path).messages["Centre"] == ["5 \\times 3\nunits\t1 \\beta"]
