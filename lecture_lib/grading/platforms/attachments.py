"""A feedback page as a file that the platform attaches to the right student, and that opens."""

import html
import json
import re
from pathlib import PurePosixPath

from lecture_lib import packing
from lecture_lib.grading.platforms import senders


def for_moodle(participant: str, page: str) -> dict[str, bytes]:
    """The name and content. Moodle reads the id from the name, and keeps what follows it."""
    return {f"Participant_{participant}_assignsubmission_file_feedback.html": page.encode()}


def for_canvas(path: str, page: str) -> dict[str, bytes]:
    """The same for the upload `path`; empty if the page cannot take that file's form.

    Canvas shows the file under the name of the student's own, so it has to be of the same kind.

    >>> for_canvas("student01_LATE_4021_90017_work.py", "<main><p>7 of 9</p></main>")
    {'student_4021_90017_feedback.py': b'# 7 of 9\\n'}
    """
    if (upload := senders.parse(path)) is None or not upload.attempt:
        return {}
    suffix = PurePosixPath(upload.original.partition("/")[0]).suffix.lower()
    match suffix:
        case ".ipynb":
            content = _notebook(page).encode()
        case ".py" | ".txt":
            content = "".join(f"# {line}\n" for line in _lines(page)).encode()
        case ".html" | ".htm":
            content = page.encode()
        case ".zip":
            content = packing.zipped({"feedback.html": page.encode()})
        case _:
            return {}
    return {f"student_{upload.sender.id}_{upload.attempt}_feedback{suffix}": content}


def _body(page: str) -> str:
    return page.partition("<main>")[2].rpartition("</main>")[0].strip()


def _notebook(page: str) -> str:
    # Markdown leaves a block of HTML alone up to the first blank line.
    block = re.sub(r"\n(?=[ \t]*\n)", "&#10;", _body(page).replace("\r", ""))
    cell = {"cell_type": "markdown", "metadata": {}, "source": f"<div>{block}</div>"}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _lines(page: str) -> list[str]:
    linked = re.sub(r'<a href="([^"#][^"]*)">(.*?)</a>', r"\2 (\1)", _body(page))
    text = html.unescape(re.sub(r"<[^>]*>", "", linked))
    return [line for line in text.splitlines() if line.strip()]
