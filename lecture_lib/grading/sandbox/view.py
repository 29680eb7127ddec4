"""What a student's process sees of this computer: Python, its packages and part of the library."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from importlib.util import cache_from_source
from pathlib import Path

from lecture_lib import packing


def copy_library(folder: Path, withheld: Sequence[str] = ()) -> None:
    """Copy the part of `lecture_lib` that students run, less the `withheld` data sets."""
    hidden = tuple(f"lecture_lib/datasets/data/{name}." for name in withheld)
    for name, path in packing.paths(packing.SANDBOX).items():
        if not name.startswith(hidden):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, folder / name)
            # The copy is read-only, so without its bytecode every student would compile it.
            if path.suffix == ".py" and (compiled := Path(cache_from_source(path))).is_file():
                (folder / name).with_name("__pycache__").mkdir(exist_ok=True)
                shutil.copy2(compiled, cache_from_source(folder / name))
    for path in (folder, *folder.rglob("*")):  # The student may be another user.
        path.chmod(0o755 if path.is_dir() else 0o644)


def package_folders() -> list[Path]:
    """Where third-party packages are. An editable checkout is not among them."""
    paths = [
        Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))
    ]
    return [path for path in paths if path.is_dir()]


def python_paths() -> list[Path]:
    """What the interpreter needs. A virtual environment's own folder may hold anything else."""
    paths = [Path(sys.prefix, "pyvenv.cfg"), Path(sys.base_prefix, "lib")]
    return [*paths, Path(sysconfig.get_path("stdlib")), *package_folders()]


def command(module: str, *arguments: str) -> list[str]:
    """Run `main` of a module in `inside`, with no start-up hooks from installed packages."""
    code = f"from lecture_lib.grading.sandbox.inside.{module} import main; main()"
    return [sys.executable, "-S", "-s", "-P", "-c", code, *arguments]


def environment(library: Path, home: Path) -> dict[str, str]:
    """The whole environment of a student's process."""
    variables = {
        "PYTHONPATH": os.pathsep.join(map(str, [library, *package_folders()])),
        "PATH": os.defpath,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "USER": "student",
    }
    variables |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home))
    for library_name in ("OPENBLAS", "OMP", "MKL"):
        variables[f"{library_name}_NUM_THREADS"] = "1"
    if sys.platform == "win32":
        variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return variables
