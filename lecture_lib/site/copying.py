"""Writing out a copy of the course, from a checkout or from an installed wheel."""

import shutil
from pathlib import Path

from lecture_lib.packing import CLUTTER, INSTALLED, LIBRARY, course_files


def copy_course(folder: Path) -> None:
    """Write the course, lecture_lib included, into a new or empty `folder`."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ValueError(f"{folder} exists and is not an empty folder; choose another name")
    for name in course_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(INSTALLED / name, folder / name)
    shutil.copytree(
        LIBRARY, folder / "lecture_lib", ignore=shutil.ignore_patterns("course", *CLUTTER)
    )
