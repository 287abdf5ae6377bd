"""How the check and the export run a notebook: as a copy, in a process of its own, with a stand-in for the browser."""
