"""The library with its bytecode, so that under Deno each student does not compile it again."""

import compileall
from pathlib import Path
from py_compile import PycInvalidationMode

from lecture_lib.packing import LIBRARY, zipped


def archive() -> bytes:
    """A zip of the package, as compiled by the Python that runs this."""
    mode = PycInvalidationMode.UNCHECKED_HASH  # Unpacking changes the files' times.
    compileall.compile_dir(LIBRARY, quiet=2, force=True, invalidation_mode=mode)
    paths = filter(Path.is_file, LIBRARY.rglob("*"))
    return zipped(
        {path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes() for path in paths}
    )
