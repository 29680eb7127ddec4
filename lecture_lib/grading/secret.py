"""The instructor's secret seed. It lives with their settings, far from anything handed out."""

import os
import secrets
from pathlib import Path

from platformdirs import user_config_path

from lecture_lib.grading import files


def own() -> Path:
    """The file that holds the secret, unless another is named."""
    return user_config_path("lecture-lib") / "seed"


def seed(assignment: str, path: Path | None = None) -> int:
    """The seed of an assignment's hidden inputs; the secret is made on first use."""
    if path is None:
        path = own()
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_hex(32))
            draft.replace(path)
    if len(secret := path.read_bytes().strip()) < 16:
        raise ValueError(f"the seed file {path} is too short; it needs 16 random characters")
    return int(files.digest(secret, assignment)[:30], 16)
