"""`lecture slides`: write decks without building the book, and check or print them."""

import shutil
import sys
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import yaml
from pygments.formatters import HtmlFormatter

from lecture_lib.site import chromium
from lecture_lib.site.building import site_folder
from lecture_lib.site.execution import ChapterError
from lecture_lib.site.slides import checking, outline, writing
from lecture_lib.site.slides.outline import FOLDER


def main(names: list[str], check: bool, pdf: bool) -> None:
    """Runs in the course's folder."""
    try:
        pages = _write(Path.cwd(), names)
        passed = not (check or pdf) or _visit(pages, check, pdf)
    except (ValueError, OSError, ChapterError) as error:
        sys.exit(f"lecture: {error}")
    sys.exit(0 if passed else 1)


def _write(course: Path, names: list[str]) -> list[Path]:
    settings = yaml.safe_load((course / "_config.yml").read_bytes())
    config = (settings.get("sphinx") or {}).get("config") or {}
    decks = outline.published(course, config.get("lecture_slides", outline.EVERY_CHAPTER))
    starts = tuple(Path(name).stem.zfill(2) for name in names)
    if unknown := [start for start in starts if not any(d.startswith(start) for d in decks)]:
        raise ValueError(f"there is no deck {unknown[0]}; the book has {', '.join(decks)}")
    decks = {name: deck for name, deck in decks.items() if name.startswith(starts or "")}
    site = site_folder(course)
    writing.write(course, site, decks, (settings.get("execute") or {}).get("timeout", 600))
    if not (site / "_static/pygments.css").exists():  # The book has never been built.
        mathjax = files(import_module("sphinx-mathjax-offline")) / "static/mathjax"
        shutil.copytree(str(mathjax), site / "_static/mathjax", dirs_exist_ok=True)
        colours = HtmlFormatter(style="a11y-high-contrast-light").get_style_defs(".highlight")
        (site / "_static/pygments.css").write_text(colours)
    print(f"The decks are in {site / FOLDER}")
    return [site / FOLDER / f"{name}.html" for name in decks]


def _visit(decks: list[Path], check: bool, pdf: bool) -> bool:
    out, passed = Path("_build", FOLDER), True
    out.mkdir(exist_ok=True)
    with chromium.new_page() as page:
        for deck in decks:
            if check:
                shutil.rmtree(out / deck.stem, ignore_errors=True)
                checking.open_deck(page, deck.as_uri())
                seen = checking.measure(page, out / deck.stem)
                faults = checking.faults(deck.stem, seen)
                print(f"{deck.stem}: {checking.summary(seen)}", *faults, sep="\n  ")
                passed &= not faults
            if pdf:
                (out / f"{deck.stem}.pdf").write_bytes(checking.handout(page, deck.as_uri()))
    print(f"See {out.resolve()}")
    return passed
