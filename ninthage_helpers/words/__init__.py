"""What is said about units, rulings and turns, in the language in use."""

from .heights import height_name, troops_of
from .names import KIND_TITLES, TERRAIN_NAMES, as_percent, edition_names, edition_title, inches_beside, said_by_edition
from .turns import about_game, about_next, step_name
from .units import ARC_LABELS, about_formation, about_marker, about_one_of_several, about_unit, why_in_arc
