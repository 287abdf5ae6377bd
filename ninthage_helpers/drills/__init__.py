"""Drill questions, made from a seed and marked by the rules. The wrong options are mistakes that players make."""
