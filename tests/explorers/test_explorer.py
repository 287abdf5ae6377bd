"""Explorers as plain state: no widget is made here."""

from functools import reduce

from ninthage_helpers import Character, Unit
from ninthage_helpers.activity import Moved, Pressed
from ninthage_helpers.controls import each_control
from ninthage_helpers.explorers.choosing import explorer_for
from ninthage_helpers.explorers.timeline import Timeline
from ninthage_helpers.scenes.scene import Piece, Scene


def after(activity, **moves):
    return reduce(activity.update, (Moved(name, value) for name, value in moves.items()), activity.first)


def controls(activity, state):
    return {control.name: control for control in each_control(activity.controls(state))}


def pressed(activity, state, name):
    return activity.update(state, Pressed(controls(activity, state)[name]))


def of_unit(unit):
    return explorer_for(Scene((Piece(unit),)), None, "Reset")


def test_a_state_is_a_value_and_the_activity_does_not_change(figure_1):
    explorer = of_unit(figure_1)
    first = explorer.frame(explorer.first).caption
    assert {after(explorer, files=7, ranks=2)} == {after(explorer, ranks=2, files=7)} != {explorer.first}
    assert explorer.frame(after(explorer, files=7, ranks=2)).caption.startswith("11 models in 2 ranks and 7 files")
    assert explorer.frame(explorer.first).caption == first


def test_reset_brings_back_a_disabled_place_slider():
    explorer = of_unit(Unit(3, 5))
    moved = after(explorer, character="20x20", place=4)
    assert controls(explorer, moved)["place"].value == 4
    place = controls(explorer, pressed(explorer, moved, "reset"))["place"]
    assert (place.value, place.most, place.disabled) == (2, 2, True)


def test_no_character_means_none_and_the_others_return():
    explorer = of_unit(Unit(3, 5, characters=[Character("25x25"), Character("20x20")]))
    state = after(explorer, character="none")
    assert state.requests[0].unit.characters == ()
    assert len(explorer.update(state, Moved("character", "25x50")).requests[0].unit.characters) == 2


def test_the_timeline_stops_at_both_ends():
    timeline = Timeline(1, None)
    assert pressed(timeline, timeline.first, "back") == timeline.first
    last = pressed(timeline, after(timeline, step=48), "next")
    assert (last.number, controls(timeline, last)["next"].disabled) == (48, True)
