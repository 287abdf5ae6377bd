"""A move: its steps, and the limits that it must keep."""
