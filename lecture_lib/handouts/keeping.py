"""Write a generated notebook without losing work that someone did in the old one."""

import json
from itertools import count
from pathlib import Path

from lecture_lib.handouts.notebooks import Json, dumps, fingerprint


def write(notebook: Json, path: Path) -> str:
    """Write the file, and say what was done. A notebook that was edited is first moved aside."""
    report = f"Wrote {path}"
    if path.exists() and _was_edited(path):
        spares = (path.with_name(f"{path.stem}-edited-{k}.ipynb") for k in count(1))
        spare = path.rename(next(spare for spare in spares if not spare.exists()))
        report += f"; the edited notebook that was there is now {spare.name}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(notebook), encoding="utf-8", newline="\n")
    return report


def _was_edited(path: Path) -> bool:
    try:
        old = json.loads(path.read_bytes())
        return old["metadata"]["lecture"]["fingerprint"] != fingerprint(old["cells"])
    except (ValueError, KeyError, TypeError):
        return True
