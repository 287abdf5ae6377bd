"""A charge: whether it can be declared, the roll that it needs, a way there, and where it ends."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple

from ...errors import InputError, RuleError
from ...i18n import N_, _
from ...rules import Arc, Model, Unit, is_within, rules_of
from ..causes import TAPE, Cause, Reason, is_within_a_tape
from ..contact import Contact, engagement, fights_of
from ..extents import Thing, are_friends, refuse_a_crowd
from ..move.steps import INCH_TOLERANCE, Course
from ..relation import Relation
from ..ruling import PairRuling
from ..sight.hills import is_on_a_hill, models_on_a_hill
from ..sight.sight import Sight
from .no_room import NoRoom
from .room import Room
from .ways import FlushEnds, Search, Steps, Ways, course_by, flush_ends

LARGE = 500  # Up to this product of the charger's files and the target's models, there are never too many ends.


class Need(StrEnum):
    SIGHT = "sight"
    RANGE = "range"
    ROOM = "room"


class Run(NamedTuple):
    side: Arc | None
    steps: Steps
    contact: Contact  # its unit is the charger at the end


@dataclass(frozen=True, repr=False)
class Charge(PairRuling):
    """This rules on a charge of `unit` at `other`.

    Where there is no room it is not possible, unless an exception in the book may allow it. It is then `undecided`.
    """

    FACTS: ClassVar[tuple[str, ...]] = ("possible", "broken", "side", "distance", "needs", "chance", "steps", "end")
    FACTS += ("undecided", "has_swiftstride")

    speed: float | None = None  # inches that are added to the roll
    swift: bool | None = None  # With None, the charger has Swiftstride if the book gives it to troops of its height.

    def __post_init__(self) -> None:
        if self.unit == self.other:
            raise InputError(_("A unit cannot charge itself. Name an enemy."))
        if are_friends(self.unit, self.other):
            cause = N_("Both units are player {player}'s, and a unit cannot charge a friend.")
            raise RuleError(_(cause, player=self.unit.player))
        if self.unit.base.is_round:
            raise InputError(_("A round base has no front edge to charge with, so we do not work out its charge."))
        if not is_within(self.speed, 0, 100):
            raise InputError(_("A charge needs the unit's speed in inches, from 0 to 100."))
        if self.swift not in (True, False, None):
            raise InputError(_("“swift” is true or false, not {value}.", value=repr(self.swift)))
        refuse_a_crowd(self.others)
        if self.unit.files * self.other.models > LARGE:
            _ends = self._ends  # This refuses units that would take too much memory.

    @cached_property
    def relation(self) -> Relation:
        """Return the ruling on how the charger stands in its target's arcs."""
        return Relation(self.table, self.other, self.unit, lang=self.lang)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.table, self.unit, self.other, lang=self.lang)

    @cached_property
    def sees(self) -> bool:
        if not rules_of(self.edition).charger_looks_from_front_rank:
            return self.sight.visible
        return self.sight.line_from(self._front_rank) is not None

    @property
    def _front_rank(self) -> list[Model]:
        return [(rank, file) for rank, file in self.unit.formation.stands if rank == 1]

    @property
    def side(self) -> Arc | None:
        """Return the side that is charged.

        In a tie, which a die decides, that is the first of the two that has room.
        """
        return self._run.side if self._run else next(iter(self.relation.located), None)

    @property
    def has_swiftstride(self) -> bool:
        if self.swift is not None:
            return bool(self.swift)
        return all(height in rules_of(self.edition).swift_heights for height in self.unit.heights.values())

    @property
    def rerolls(self) -> bool:
        """Tell whether a failed roll is rolled again, because most of the charger is on a hill and most of its target
        is not.
        """
        is_below = 2 * len(models_on_a_hill(self.other, self.table)) < self.other.models
        return rules_of(self.edition).rerolls_downhill and is_below and is_on_a_hill(self.unit, self.table)

    @cached_property
    def rolls(self) -> list[int]:
        """List the result of each way that the dice can fall. Swiftstride adds a die, and drops the lowest."""
        dice, bonus = rules_of(self.edition).charge_roll
        throws = product(range(1, 7), repeat=dice + self.has_swiftstride)
        return [sum(sorted(thrown)[-dice:]) + bonus for thrown in throws]

    @property
    def reach(self) -> float:
        """Return the inches that the charge covers with the highest roll."""
        return (self.speed or 0) + max(self.rolls)

    @cached_property
    def needs(self) -> int:
        return self._roll_for(self.distance)

    def _roll_for(self, inches: float) -> int:
        return max(math.ceil(inches - (self.speed or 0) - INCH_TOLERANCE), min(self.rolls))

    @cached_property
    def chance(self) -> float:
        """Return the chance, from 0 to 1, that the roll is high enough."""
        once = sum(roll >= self.needs for roll in self.rolls) / len(self.rolls)
        return 1 - (1 - once) ** 2 if self.rerolls else once

    @cached_property
    def is_engaged(self) -> bool:
        return bool(fights_of(self.unit, self.table, self.other))

    @cached_property
    def targets_fights(self) -> list[Contact]:
        """List the target's contacts with the charger's side."""
        return fights_of(self.other, self.table, self.unit)

    @property
    def steps(self) -> Steps | None:
        """Return one way there, as inches forward, degrees of the wheel, and inches forward again, or None with no
        room.
        """
        return self._run.steps if self._run else None

    @property
    def course(self) -> Course:
        return course_by(self.unit, self.steps) if self.steps else []

    @property
    def contact(self) -> Contact | None:
        return self._run.contact if self._run else None

    @property
    def end(self) -> Unit | None:
        return None if self.contact is None else self.contact.unit

    @property
    def broken(self) -> tuple[Need, ...]:
        is_met = {Need.SIGHT: self.sees, Need.RANGE: self.chance > 0, Need.ROOM: self.steps is not None}
        return tuple(need for need in Need if not is_met[need])

    @property
    def possible(self) -> bool | None:
        return None if self.undecided else not self.broken

    @property
    def undecided(self) -> bool:
        """Tell whether only room is lacking, and an exception in the book may allow the charge all the same."""
        return self.broken == (Need.ROOM,) and self.no_room is not None and self.no_room.loophole is not None

    @property
    def verdict(self) -> object:
        return "undecided" if self.undecided else self.possible and self.side

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        if self.is_engaged and not self.sight.misplacement:
            return engagement(Reason.CHARGER_ENGAGED, self.unit, self.table, self.other)
        if not self.sight:
            return self.sight.causes
        if not self.sees:
            return (self.sight.why_hidden(Reason.FRONT_RANK_BLIND, self._front_rank),)
        if not self.chance:
            is_close = is_within_a_tape(self.distance, self.reach)
            return (Cause(Reason.OUT_OF_RANGE, (), self.distance, self.reach, is_close),)
        if self.no_room:
            return (self.no_room.cause,)
        is_close = self._roll_for(self.distance - TAPE) != self._roll_for(self.distance + TAPE)
        return Cause(Reason.IN_RANGE, (), self.distance, self.reach, is_close), *self.relation.causes

    @property
    def blocked_by(self) -> list[Thing]:
        """List things that together deny the charge room. It is empty if there is room, or if no thing is to blame."""
        return self.no_room.blocked_by if self.no_room else []

    @property
    def no_room(self) -> NoRoom | None:
        """Return why there is no room, or None if there is some."""
        return self._outcome if isinstance(self._outcome, NoRoom) else None

    @cached_property
    def _ends(self) -> dict[Arc | None, FlushEnds]:
        """List the ends at each side that may have to be charged. A round base of the 1st edition has the side None."""
        if self.sight.misplacement or self.is_engaged or not (self.relation.located or self.other.base.is_round):
            return {}
        sides = self.relation.located or (None,)
        return {side: flush_ends(self.unit, self.other, side, self.edition, self._uncounted) for side in sides}

    @cached_property
    def _uncounted(self) -> frozenset[Model]:
        """Return the target's models that add nothing to the most contact, because they fight already."""
        if rules_of(self.edition).targets_models_count_first:
            return frozenset()
        return frozenset(model for fight in self.targets_fights for model, _enemy in fight.pairs)

    @cached_property
    def _outcome(self) -> Run | NoRoom:
        """Find the best run at the first side that has room, or else say why there is none."""
        room, searches = Room(self.table, self.unit, self.other, self.obstacles), []
        for side, ends in self._ends.items():
            searches.append(Search(Ways(self.unit, self.other, ends, self.edition), room))
            if searches[-1].any_way() and (run := self._best_run(side, searches[-1])):
                return run
        return NoRoom(self, tuple(searches))

    @property
    def _run(self) -> Run | None:
        return self._outcome if isinstance(self._outcome, Run) else None

    def _best_run(self, side: Arc | None, search: Search) -> Run | None:
        """Find the end with the most contact that a clear way leads to.

        Each end's score is an upper bound until it is tested.
        """
        ways, ends = search.ways, search.ways.ends
        weight = 10_000 if rules_of(self.edition).targets_models_count_first else 1
        scores = weight * ends.target_models + ends.charger_models
        while (best := scores.max()) >= 0:
            if (found := search.find(scores == best, is_shown=True)) is None:
                scores[scores == best] = -1
                continue
            way, end = found
            arrived = ways.placed(way, end)
            table = self.table.placed(self.unit, arrived.centre, arrived.facing)
            contact = Contact(table, arrived, self.other, lang=self.lang)
            ours = len({model for model, _theirs in contact.pairs})
            theirs = len({model for _ours, model in contact.pairs} - self._uncounted)
            if weight * theirs + ours >= best:
                return Run(side, ways.steps(way), contact)
            scores[(ends.contact_group == ends.contact_group[end]) & (scores == best)] = weight * theirs + ours
        return None
