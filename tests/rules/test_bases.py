import pytest

from ninthage_helpers import Base, RuleError, set_language


@pytest.mark.parametrize(
    "text",
    ["25x50", "25×50", "25×50mm", "25×50 mm", "25 X 50", "25*50", "25mm x 50mm", " 25 х 50 мм", "25\u00a0Х\u00a050"],
)
def test_rectangular_spellings(text):
    assert Base.parse(text) == Base(25, 50)


@pytest.mark.parametrize(
    "text",
    ["60Ø", "Ø60", "⌀ 60 mm", "60 Round", "round 60", "60mm round", "60", "60mm", 60, "круглая 60 мм", "60 круглая"],
)
def test_round_spellings(text):
    assert Base.parse(text) == Base(60, 60, is_round=True)


def test_frontage_comes_first_and_a_comma_is_decimal():
    base = Base.parse("40x12,5")
    assert (base.width, base.depth, base.is_round) == (40, 12.5, False)
    set_language("ru")
    assert str(base) == "40×12,5"
    assert Base.parse(str(base)) == Base.parse(base.spelling) == base


@pytest.mark.parametrize("text", ["", "20x", "20x20x20", "20x20 round", "-20x20", "1,000x20", "2x2 in", "nan", None])
def test_what_is_not_a_base(text):
    with pytest.raises(RuleError, match="is not a base"):
        Base.parse(text)


@pytest.mark.parametrize("text", ["0x20", "0.5", "20x1001", "9" * 400])
def test_limits(text):
    with pytest.raises(RuleError, match="1 to 1,000 mm"):
        Base.parse(text)
