"""The basic rules: bases, a unit with its footprint, centre and arcs, and the order of turns. Start at units.py."""
