"""The sentences for any kind of ruling."""

from ..rules.relations import Relation
from ..rules.shown import Ruling
from .relations import about_relation


def about_ruling(ruling: Ruling) -> str:
    assert isinstance(ruling, Relation)
    return about_relation(ruling)
