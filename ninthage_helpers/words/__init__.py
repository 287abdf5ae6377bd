"""Every sentence about units, relations and turns, in the language in use."""
