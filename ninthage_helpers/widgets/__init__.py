"""Controls to a new value to a new picture: the explorers and the drills."""
