"""What is said about units, rulings and turns, in the language in use."""
