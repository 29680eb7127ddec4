"""The files that the chapter reads until the reader names their own.

`TESTS` holds 80 mixes of `datasets.concrete` at 28 days, drawn at random. Slag and fly ash are
reduced to one category, seven values are erased, and three words are retyped, so that there is
something to repair. `NEW` holds four invented recipes.
"""

import tempfile
from pathlib import Path

TESTS = Path(__file__).with_name("concrete-tests.csv")
NEW = Path(__file__).with_name("new-mixes.csv")

_FOLDER = tempfile.TemporaryDirectory()  # Python removes it when it stops.


def small_file(text: str, encoding: str = "utf-8") -> Path:
    """A temporary file that holds `text`."""
    path = Path(_FOLDER.name, "small.csv")
    path.write_text(text, encoding)
    return path
