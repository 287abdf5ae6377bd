"""What the rulebook says, as immutable values. Lengths are in mm, ranges in inches. Start with table.py."""
