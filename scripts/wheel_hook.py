"""Puts the course's own files into the wheel, under lecture_lib/course."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        packing = runpy.run_path(str(root / "lecture_lib/packing.py"))
        for name in packing["course_files"]():
            build_data["force_include"][str(root / name)] = f"lecture_lib/course/{name.as_posix()}"
