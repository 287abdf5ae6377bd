"""The functions that draw a unit, and each layer on it. Each is computed from the rule that it shows."""
