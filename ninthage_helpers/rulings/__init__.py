"""A table, the questions that can be put to it, and the rulings that answer them. Start at table.py."""
