"""Putting the runtime into the site. Every folder is named by its contents, so none goes stale."""

import os
import shutil
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from lecture_lib import packing, runtime, sections

# Sphinx would put a script under _static/ on every page.
FOLDER = "_runner"
BROWSER = Path(__file__).with_name("browser")
PACKAGES = ("fsrs", "typing_extensions")  # The Review page's scheduler, and what it imports.


@dataclass(frozen=True)
class Published:
    """Folders relative to the site. Without a runtime, `missing` gives the reason."""

    scripts: str = ""
    runtime: str = ""
    library: str = ""
    missing: str = ""


def publish(site: Path, cache: Path, library: dict[str, bytes]) -> Published:
    """Write whatever `site` lacks. Downloads are kept in LECTURE_CACHE, or else in `cache`."""
    scripts = _write(site, "scripts", runtime.contents(BROWSER))
    try:
        fetched = runtime.fetch(Path(os.environ.get("LECTURE_CACHE") or cache))
    except runtime.Unavailable as reason:
        return Published(scripts, missing=str(reason))
    if not (site / FOLDER / fetched.name).is_dir():
        _place(site / FOLDER / fetched.name, runtime.contents(fetched))
    library = library | sections.outline() | _packages()
    package = _write(site, "library", {"lecture_lib.zip": packing.zipped(library)})
    return Published(scripts, f"{FOLDER}/{fetched.name}", package)


def _packages() -> dict[str, bytes]:
    """The source and licence of each of PACKAGES, as installed here."""
    files = (file for package in PACKAGES for file in metadata.files(package) or ())
    wanted = (file for file in files if file.suffix == ".py" or file.name.startswith("LICENSE"))
    return {file.as_posix(): file.read_binary() for file in wanted}


def prune(site: Path, published: Published) -> None:
    """Remove the folders of earlier builds."""
    for folder in (site / FOLDER).glob("*/"):
        if f"{FOLDER}/{folder.name}" not in vars(published).values():
            shutil.rmtree(folder)


def _write(site: Path, kind: str, files: dict[str, bytes]) -> str:
    name = f"{FOLDER}/{kind}-{packing.fingerprint(files)}"
    if not (site / name).is_dir():
        _place(site / name, files)
    return name


def _place(folder: Path, files: dict[str, bytes]) -> None:
    # An interrupted build must not leave a folder that looks complete.
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (draft / name).write_bytes(content)
    draft.rename(folder)
