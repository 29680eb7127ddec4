"""The library with its bytecode, so that under Deno each student does not compile it again."""

import compileall
import io
from py_compile import PycInvalidationMode
from zipfile import ZipFile

from lecture_lib.packing import LIBRARY


def archive() -> bytes:
    """A zip of the package, as compiled by the Python that runs this."""
    mode = PycInvalidationMode.UNCHECKED_HASH  # Unpacking changes the files' times.
    compileall.compile_dir(LIBRARY, quiet=2, force=True, invalidation_mode=mode)
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for path in LIBRARY.rglob("*"):
            zipped.write(path, path.relative_to(LIBRARY.parent))
    return buffer.getvalue()
