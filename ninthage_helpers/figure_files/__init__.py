"""The TOML files in which people describe a figure or a position."""
