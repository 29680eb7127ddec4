"""Finding the cells of a chapter that can run in the page, and putting a box in each."""

import builtins
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.core.read import read_myst_markdown_notebook

from lecture_lib.packing import fingerprint
from lecture_lib.site.author_checks import CHECK
from lecture_lib.site.folding import Fold
from lecture_lib.site.runner import markup
from lecture_lib.site.runner.in_page.replay import Chapter, lacking

_PACKAGES = {"pandas": "pandas", "csvdata": "pandas", "sklearn": "scikit-learn"}
_DRAWING = {"matplotlib", "figures", "explorers"}


@dataclass
class Cell:
    """A code cell or a solution's code. One whose input is removed has no `listing`."""

    source: str
    node: nodes.Element | None = None
    listing: nodes.literal_block | None = None


def add_boxes(doctree: nodes.document, path: Path, notebook: str) -> list[dict[str, Any]]:
    """Mark up the chapter at `path`, and return what its script must know of each cell.

    That is its `id` and `source`, the earlier cells that it `needs`, and the `names` of the
    variables that it depends on. `notebook` is the address of the chapter's notebook.
    """
    found = _cells(doctree, path)
    cells = dict(zip(_ids([cell.source for cell in found]), found, strict=True))
    chapter = Chapter([(id, cell.source) for id, cell in cells.items()], {})
    imports = {step for step in chapter.flow.steps if step.text.startswith(("import ", "from "))}
    constants = {*dir(builtins), *(name for step in imports for name in step.names.binds)}
    listed = []
    for id, cell in cells.items():
        steps = [*chapter.before(id), *chapter.own(id)]
        missing = [module for step in steps for module in lacking(step)]
        if cell.listing:
            box = markup.elsewhere(_reason(missing), notebook) if missing else markup.cell(id)
            place = cell.listing.parent
            place.insert(place.index(cell.listing) + 1, nodes.raw("", box, format="html"))
        if cell.node:
            cell.node["ids"].append(f"cell-{id}")
        needs = {step.cell for step in steps if step not in imports} - {id}
        names = {name for step in steps for name in step.names.reads | step.names.later}
        positions = [k for k, other in enumerate(cells) if other in needs]
        about = {"needs": positions, "names": sorted(names - constants)}
        listed.append({"id": id, "source": cell.source, **about})
    return listed


def _cells(doctree: nodes.document, path: Path) -> list[Cell]:
    """In the order in which the build ran them. Only the file has those that the page omits."""
    # The build numbers the cells with the checks hidden, so a check on its own is no cell.
    written = read_myst_markdown_notebook(CHECK.sub("", path.read_text("utf-8")), path=path).cells
    cells = {(k, 0): Cell(c.source) for k, c in enumerate(written) if c.cell_type == "code"}
    index = -1
    for node in doctree.findall(nodes.Element):
        if node.get("nb_element") == "cell_code":
            index = node["cell_index"]
            listings = node.findall(nodes.literal_block)
            listing = next((n for n in listings if "cell_input" in n.parent["classes"]), None)
            source = listing.astext() if listing else written[index].source
            cells[index, 0] = Cell(source, node, listing)
        elif isinstance(node, Fold) and node[0].astext().startswith("Solution"):
            for listing in node.findall(nodes.literal_block):
                if listing.get("language") == "python":
                    cells[index, len(cells) + 1] = Cell(listing.astext(), None, listing)
    return [cells[place] for place in sorted(cells)]


def _ids(sources: list[str]) -> list[str]:
    """An edit is saved under the digest of the text that it was made from.

    Cells with the same text are told apart by the cell before them.
    """
    counts, ids = Counter(sources), list[str]()
    for source in sources:
        after = ids[-1] if counts[source] > 1 and ids else ""
        ids.append(fingerprint({after: source.encode()}))
    return ids


def _reason(modules: list[str]) -> str:
    """Why a cell that needs these modules cannot run in the page.

    >>> _reason(["lecture_lib.lessons.ch03.figures"]), _reason(["matplotlib.cm", "sklearn.svm"])
    ('draws', 'needs scikit-learn')
    >>> _reason(["lecture_lib.lessons.ch17.example"])
    "needs the chapter's files"
    """
    others = [module for module in modules if not _DRAWING.intersection(module.split("."))]
    parts = [module.removeprefix("lecture_lib.").partition(".")[0] for module in others]
    packages = dict.fromkeys(_PACKAGES.get(part, part) for part in parts if part != "lessons")
    if packages:
        return f"needs {' and '.join(packages)}"
    return "draws" if others != modules else "needs the chapter's files"
