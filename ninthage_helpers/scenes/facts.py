"""A figure's facts, for people and for programs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

from ..i18n import _
from ..rules import Unit, game
from ..rulings import Relation, Ruling
from ..words import about_game, about_unit
from .kinds import KINDS, with_its_rule
from .scene import PANEL_LETTERS, Figure, Piece, Question, Scene, TurnChart


def as_lines(figure: Figure) -> Iterator[str]:
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        heading = _("Edition {n}", n=panel.edition)
        yield f"{letter}) {heading}" if len(figure.panels) > 1 else heading
        if isinstance(panel, TurnChart):
            yield about_game(game(panel.edition))
            continue
        scene = named(panel.with_names_translated())
        for piece in (each for each in scene.pieces if not each.ghost):
            yield about_unit(piece.unit, ("ranks", "footprint", "rectangle", "centre"), scene.edition, piece.full_rank)
        for rulings in _rulings(scene).values():
            yield from (f"{' → '.join(unit.name for unit in each.units)}: {each.why}" for each in rulings)


def answers(figure: Figure) -> Iterator[str]:
    """Yield a line with the answer to each question that the figure's file asks."""
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        if isinstance(panel, Scene) and panel.questions:
            if len(figure.panels) > 1:
                yield f"{letter}) " + _("Edition {n}", n=panel.edition)
            for ruling in named(panel.with_names_translated()).rulings.values():
                yield with_its_rule(ruling, [unit.name for unit in ruling.units])


def who_sees_whom(figure: Figure) -> Iterator[str]:
    """Yield a grid for each panel, with a row for each unit that looks and a numbered column for each that it looks
    for.
    """
    for table in (named(scene.with_names_translated()).table for scene in figure.scenes):
        names = [f"{number:>2} {unit.name}" for number, unit in enumerate(table.units, 1)]
        width = max(map(len, names), default=0)
        yield _("Edition {n}. A + means that the unit of the row sees that of the column.", n=table.edition)
        yield " " * width + "".join(f"{number:>3}" for number in range(1, len(names) + 1))
        for name, unit in zip(names, table.units, strict=True):
            signs = (" " if other is unit else "+" if table.sight(unit, other) else "·" for other in table.units)
            yield (name.ljust(width) + "".join(f"{sign:>3}" for sign in signs)).rstrip()


def as_data(figure: Figure) -> dict[str, Any]:
    data: dict[str, list[object]] = {key: [] for key in ("units", *_rulings(Scene()))}
    for letter, panel in zip(PANEL_LETTERS, figure.panels, strict=False):
        if isinstance(panel, TurnChart):
            continue
        scene, where = named(panel), {"panel": letter, "edition": panel.edition} if len(figure.panels) > 1 else {}
        data["units"] += [_unit_data(piece, scene.edition) | where for piece in scene.pieces if not piece.ghost]
        for key, rulings in _rulings(scene).items():
            for ruling in rulings:
                names = {role: unit.name for role, unit in zip(("unit", "other"), ruling.units, strict=False)}
                data[key].append({**names, **{name: getattr(ruling, name) for name in ruling.FACTS}, **where})
    return {"edition": figure.panels[0].edition, **_plain(data)}


def _rulings(scene: Scene) -> dict[str, list[Ruling]]:
    """Rule on all that `measure` reports, by its key in the JSON: first on every pair, then on what the file asks."""
    pairs = replace(scene, questions=tuple(Question(Relation, *pair) for pair in permutations(scene.real_pieces, 2)))
    kinds = (kind for kind in KINDS if kind.ruling is not Relation)
    asked = {f"{kind.name}s": [each for each in scene.rulings.values() if type(each) is kind.ruling] for kind in kinds}
    return {"pairs": [*pairs.rulings.values()], **asked}


def named(scene: Scene) -> Scene:
    """Give each unit with no name its id, or else its number in the panel, as a name."""
    names = (piece.unit.name or piece.id or str(number) for number, piece in enumerate(scene.pieces, 1))
    return scene.with_pieces(lambda _index, piece: replace(piece, unit=replace(piece.unit, name=next(names))))


def _unit_data(piece: Piece, edition: int) -> dict[str, object]:
    unit = piece.unit
    counts = {"files": unit.count_files(edition), "full_ranks": unit.full_ranks(piece.full_rank)}
    names = "name", "models", "ranks", *counts, "width", "depth", "footprint_area", "centre", "facing", "height"
    return {name: counts[name] if name in counts else getattr(unit, name) for name in names}


def _plain(value: Any) -> Any:
    """Turn a value into what JSON can hold, with numbers to three places."""
    if isinstance(value, Unit):
        value = {"centre": value.centre, "facing": value.facing}
    if isinstance(value, dict) and any(isinstance(key, tuple) for key in value):
        value = [(*key, each) for key, each in value.items()]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return [_plain(each) for each in (sorted(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, float):
        return int(round(value, 3)) if round(value, 3).is_integer() else round(value, 3)
    return value
