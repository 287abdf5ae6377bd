"""The basic rules: bases, a unit with its footprint, centre and arcs, and the order of turns. Start at units.py."""

from .arcs import FLANKS, Arc, beyond, by_arc
from .bases import USUAL_BASES, Base
from .editions import EDITIONS, Phase, edition_in_use, is_settled, rules_of, set_edition
from .formation import Character, CharacterPlace, Model
from .geometry import INCH, TOLERANCE, OwnRect, Point, Position, Rect, as_point, clockwise, is_within, parse_inches
from .heights import NAMED, SCALE, USUAL_HEIGHTS, Height, checked_height, on_the_scale
from .shown import Shown
from .turns import GAME_TURNS, Game, Step, game
from .units import Unit
