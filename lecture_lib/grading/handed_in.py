"""The work in a handed-in file."""

import json

from lecture_lib.cells import notebooks
from lecture_lib.grading.downloads import File, UnreadableError


def read(file: File) -> notebooks.Work:
    """The work in a notebook, whatever its extension, or in a Python script."""
    data = file.read()
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise UnreadableError("it is empty")
    try:
        is_script = file.suffix == ".py" and not text.startswith("{")
        return notebooks.script(text) if is_script else notebooks.read(text)
    except notebooks.NotANotebookError as error:
        raise UnreadableError(str(error)) from None
