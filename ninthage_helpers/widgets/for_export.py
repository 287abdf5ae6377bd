"""What `ninthage export` runs in a notebook's kernel, once the notebook itself has run."""

import json
from pathlib import Path

from ..course.recording.recorder import record
from ..errors import InputError
from ..i18n import speaking
from .live import Live


def record_all(plans: dict[str, str], path: str) -> None:
    """Write the recording of each of our widgets by its id. `plans` holds what the author asked of each."""
    recordings: dict[str, object] = {}
    for model_id, plan in plans.items():
        live = Live.on_show.get(model_id)
        if live is None:
            continue
        with speaking(live.lang):
            try:
                recordings[model_id] = record(*live.stored(), plan)
            except InputError as error:
                recordings[model_id] = str(error)
    Path(path).write_text(json.dumps(recordings, separators=(",", ":")), "ascii")
