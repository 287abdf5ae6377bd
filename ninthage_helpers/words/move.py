"""A move in words: the ruling first, then its reason."""

from ..i18n import _, number
from ..rules.extents import Thing
from ..rules.move import Gap, Limit, Move
from ..rules.units import Unit


def about_move(move: Move) -> str:
    way, end = move.gap_on_the_way, move.gap_at_the_end
    if way and way.unit is move.unit and way.inches == 0:
        return _("The unit starts on or against something else, so it cannot move clear. Set them apart.")
    if Limit.STEPS in move.broken:
        return _("A round base has no corner to wheel about. Set its facing before the move.")
    rate, cost, farthest = (_inches(each, move.rate) for each in (move.rate, move.cost, move.farthest))
    said = [
        _("The move is legal.") if move.legal else _("The move is not legal."),
        _("It costs {cost}″, which is more than {rate}″.", cost=cost, rate=rate)
        if Limit.COST in move.broken
        else _("It costs {cost}″ of {rate}″.", cost=cost, rate=rate),
        _("A model ends {farthest}″ from its start, which is more than {rate}″.", farthest=farthest, rate=rate)
        if Limit.FARTHEST in move.broken
        else _("The farthest model ends {farthest}″ from its start.", farthest=farthest),
    ]
    if way and end and move.legal:
        said.append(about_gaps(way, end))
    if way and Limit.ON_THE_WAY in move.broken:
        gap, thing = _inches(way.inches, 0.5), _from(way.obstacle)
        said.append(_("On the way it comes {gap}″ from {thing}, and must keep 0.5″ away.", gap=gap, thing=thing))
    if end and Limit.AT_THE_END in move.broken:
        gap, thing = _inches(end.inches, 1), _from(end.obstacle)
        said.append(_("It ends {gap}″ from {thing}, and must end more than 1″ away.", gap=gap, thing=thing))
    return " ".join(said)


def about_gaps(way: Gap, end: Gap) -> str:
    return _(
        "The least gap is {way}″ on the way and {end}″ at the end.",
        way=_inches(way.inches, 0.5),
        end=_inches(end.inches, 1),
    )


def _inches(value: float, limit: float) -> str:
    """To two places, or to more if it would then read as the limit."""
    for digits in range(2, 6):
        if round(value, digits) != limit:
            return number(value, digits)
    return number(value, 2)


def _from(obstacle: Thing) -> str:
    """A thing's name, as it reads after “from”."""
    if obstacle.name:
        return _("“{name}”", name=obstacle.name)
    return _("another unit") if isinstance(obstacle, Unit) else _("the terrain")
