"""A table, the questions that can be put to it, and the rulings that answer them. Start at table.py."""

from .causes import Cause, Reason
from .charge.charge import Charge, Need
from .contact import Contact
from .extents import Thing, are_enemies, are_friends, extent, is_an_obstacle, opaque, share_ground, solid, tabletop
from .move.move import MOVE_KINDS, Limit, Move
from .move.steps import AT_THE_END, INCH_TOLERANCE, ON_THE_WAY, Course, Direction, Gap, MoveStep
from .placing import Side, misplaced, snapped
from .relation import Relation, front_edge_by_arc, region
from .ruling import PairRuling, Ruled, Ruling
from .sight.cover import Cover
from .sight.light import Geometry, light_of
from .sight.shot import Shot, obscured_part
from .sight.sight import Sight
from .sight.statures import Degree, are_skirmishers, height_of_unit, is_overlooked, stature_of
from .table import Table
from .terrain import Terrain, checked_kind, polygon_through
