"""The files that the Save buttons write."""

from itertools import count
from pathlib import Path

from ..drawing.picture import Picture
from ..files import write


def keep(picture: Picture, ending: str) -> Path:
    """Save as my-figure-N in the current folder. One number stands for one figure, whatever the ending."""
    made = {kind: picture.files("figure", kind)[f"figure.{kind}"] for kind in ("toml", "pdf")}
    for number in count(1):
        paths = {kind: Path(f"my-figure-{number}.{kind}") for kind in made}
        if all(not path.exists() or path.read_bytes() == made[kind] for kind, path in paths.items()):
            break
    write(paths[ending], made[ending])
    return paths[ending]
