"""Move each problem's prepared draws out of its page, into a file that is fetched when needed."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from lecture_lib.packing import fingerprint
from lecture_lib.problems.prepared import OPENING

FOLDER = "_problems"
_DRAWS = re.compile(f"{re.escape(OPENING)}(.*?)</script>")


def listed(env: BuildEnvironment, *pages: str) -> list[dict[str, Any]]:
    """What the scripts know of each problem on these pages, or else in the whole book."""
    pages = pages or tuple(env.collect_relations())
    return [about for page in pages for about in env.metadata[page].get("problems", ())]


def collect(app: Sphinx, doctree: nodes.document) -> None:
    """Keep the draws beside Sphinx's own cache, in files that are named by their contents."""
    Path(app.doctreedir, FOLDER).mkdir(parents=True, exist_ok=True)
    for output in doctree.findall(nodes.raw):
        for found in _DRAWS.findall(output.astext()):
            data = json.loads(found)
            draws = json.dumps(data["draws"], ensure_ascii=False).encode()
            file = f"{FOLDER}/{data['about']['id']}-{fingerprint({'': draws})}.json"
            Path(app.doctreedir, file).write_bytes(draws)
            about = data["about"] | {"file": file}
            app.env.metadata[app.env.docname].setdefault("problems", []).append(about)
        if OPENING in output.astext():
            output[:] = [nodes.Text(_DRAWS.sub("", output.astext()))]


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    wanted = {about["file"] for about in listed(app.env)}
    for root in app.doctreedir, app.outdir:
        for path in Path(root).glob(f"{FOLDER}/*"):
            if f"{FOLDER}/{path.name}" not in wanted:
                path.unlink()
    for file in wanted:
        if not (target := Path(app.outdir, file)).is_file():
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(Path(app.doctreedir, file), target)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", collect, priority=890)
    app.connect("build-finished", publish)
