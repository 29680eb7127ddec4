"""Running the chapters in parallel, and again when what they import has changed."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_client.kernelspec import NoSuchKernel
from myst_nb.core.read import (
    MystMetadataParsingError,
    is_myst_markdown_notebook,
    read_myst_markdown_notebook,
)
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx.util.console import strip_escape_sequences

from lecture_lib import packing, sections
from lecture_lib.site.author_checks import with_checks

CACHE = "executed"  # A folder in _build.
PACKAGES = ("numpy", "matplotlib", "pandas", "scikit-learn")
logger = logging.getLogger(__name__)


class ChapterError(SphinxError):
    category = "A chapter failed"


def shared_basis() -> str:
    """A fingerprint of what the outputs of every chapter depend on."""
    versions = {package: version(package).encode() for package in PACKAGES}
    return packing.fingerprint(packing.files(packing.CHAPTER) | versions | sections.outline())


def own_basis(chapter: str, notebook: NotebookNode) -> str:
    """A fingerprint of one chapter's code, and of the lessons that it imports or asks from."""
    lessons = re.findall(r"lecture_lib\.lessons(?:\.| import )(\w+)", chapter)
    asked = re.findall(r"""(?:quiz|show_problem)\(["'](\d+)-""", chapter)
    lessons += [f"ch{int(number):02}_*" for number in asked]
    own = packing.files(f"lessons/{name}" for name in set(lessons))
    own["code"] = "".join(c.source for c in notebook.cells if c.cell_type == "code").encode()
    return packing.fingerprint(own)


def note_the_library(app: Sphinx, config: Config) -> None:
    """Have Sphinx read every page again after any change to the library."""
    config.lecture_fingerprint = packing.fingerprint(packing.files(["*"]) | sections.outline())
    config.nb_execution_cache_path = str(Path(app.doctreedir).parent / CACHE)


def execute_chapters(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Fill the cache for the pages about to be read; a failing cell stops the build."""
    paths = [Path(env.doc2path(name)) for name in docnames]
    executed(paths, Path(app.config.nb_execution_cache_path), app.config.nb_execution_timeout)


def executed(paths: list[Path], folder: Path, timeout: int) -> dict[Path, NotebookNode]:
    """The notebooks among `paths` with their outputs, from the cache in `folder` if it has them."""
    cache, shared = get_cache(folder), shared_basis()
    kept, waiting, bases = {}, {}, {}
    for path in paths:
        if path.suffix == ".md" and is_myst_markdown_notebook(text := path.read_text("utf-8")):
            try:
                notebook = read_myst_markdown_notebook(text, path=path)
            except MystMetadataParsingError as error:
                raise ChapterError(f"{path.name}: {error}") from None
            bases[path] = {"shared": shared, "own": own_basis(text, with_checks(notebook))}
            with suppress(KeyError):
                if cache.match_cache_notebook(notebook).data == bases[path]:
                    kept[path] = cache.merge_match_into_notebook(notebook)[1]
                    continue
            waiting[path] = notebook
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        runs = pool.map(lambda path: _execute(path, waiting[path], timeout), waiting)
        for path, notebook in zip(waiting, runs, strict=True):
            logger.info("ran %s", path.name)
            bundle = CacheBundleIn(notebook, str(path), data=bases[path])
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    return kept | waiting


def _execute(path: Path, notebook: NotebookNode, timeout: int) -> NotebookNode:
    # The kernel must import the very library that was fingerprinted.
    search = filter(None, [str(packing.LIBRARY.parent), os.environ.get("PYTHONPATH")])
    environment = os.environ | {
        "LECTURE_STATIC": "1",
        "PYTHONPATH": os.pathsep.join(search),
        "OPENBLAS_NUM_THREADS": "1",  # The cores are already shared out among the kernels.
        "OMP_NUM_THREADS": "1",
    }
    whole = with_checks(notebook)  # It shares its cells with `notebook`, so they get the outputs.
    client = NotebookClient(whole, timeout=timeout, record_timing=False, coalesce_streams=True)
    try:
        client.execute(env=environment, cwd=str(path.parent), transport_encryption="auto")
    except CellExecutionError:
        raise ChapterError(f"{path.name}:\n{_failure(whole)}") from None
    except (CellTimeoutError, DeadKernelError, NoSuchKernel) as error:
        raise ChapterError(f"{path.name}: {error}") from None
    return notebook


def _failure(notebook: NotebookNode) -> str:
    """The traceback of the cell that failed, with only the frames in cells and lessons."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    frames = [output.traceback for output in outputs if output.output_type == "error"][-1]
    plain = [strip_escape_sequences(frame) for frame in frames]
    return "\n".join(frame for frame in plain if not re.match(r"File (?!.*lessons)", frame))


def setup(app: Sphinx) -> None:
    app.add_config_value("lecture_fingerprint", "", "env")
    app.connect("config-inited", note_the_library)
    app.connect("env-before-read-docs", execute_chapters)
