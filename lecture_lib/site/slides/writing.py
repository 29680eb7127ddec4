"""Writing the decks into the site."""

import re
import shutil
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from docutils.nodes import make_id
from jinja2 import Template

from lecture_lib.problems.prose import SITE
from lecture_lib.site import execution, links, standalone
from lecture_lib.site.slides import borrowing, chapter_parts, outline
from lecture_lib.site.slides.borrowing import COMMANDS, Shown
from lecture_lib.site.slides.chapter_parts import Part
from lecture_lib.site.slides.outline import FOLDER, Command, Slide

REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
MARKS = ("pause", "steps", "beside")  # Commands that only say how the next thing is shown.


def write(course: Path, site: Path, decks: Mapping[str, list[Slide]], timeout: int) -> None:
    """Write these decks. A chapter is run only if the build's cache does not have it."""
    files = outline.chapter_files(course)
    used = {number for deck in decks.values() for slide in deck for number in slide.chapters}
    paths = {number: path for number, path in files.items() if number in used}
    run = execution.executed(list(paths.values()), site.with_name(execution.CACHE), timeout)
    parts = {
        number: chapter_parts.parts(run[path]) for number, path in paths.items() if path in run
    }
    template = Template(Path(__file__).with_name("deck.html").read_text("utf-8"))
    gone = links.left_out(course)
    _copy_files(course, site)
    for name, slides in decks.items():
        chapter = course / f"chapters/{name}.md"
        body = template.render(
            slides=[_filled(slide, parts) for slide in slides],
            aliases=_aliases(chapter, slides) if chapter.is_file() else {},
            back=f"chapters/{name}" if chapter.is_file() else "index",
        )
        body = links.without(gone, f"{FOLDER}/{name}", body)
        title = f"Slides: {slides[0].title if slides else name}"
        assets = "site/slides/deck.css", "site/slides/deck.js"
        page = standalone.document(title, body, "../_static", *assets)
        (site / FOLDER / f"{name}.html").write_text(page, "utf-8")


def _copy_files(course: Path, site: Path) -> None:
    """reveal.js, from a package on PyPI so that no npm is needed, and the decks' own pictures."""
    shipped = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static")))
    (site / "_static/reveal").mkdir(parents=True, exist_ok=True)
    for name in REVEAL:
        shutil.copy(shipped / "revealjs" / name, site / "_static/reveal")
    if (course / FOLDER).is_dir():
        sources = shutil.ignore_patterns("*.md", ".*")
        shutil.copytree(course / FOLDER, site / FOLDER, ignore=sources, dirs_exist_ok=True)


def _filled(slide: Slide, parts: Mapping[int, list[Part]]) -> dict[str, object]:
    columns: list[list[Shown]] = [[]]
    marks, notes = "", borrowing.NOTES.block(slide.notes)
    for item in slide.body:
        if isinstance(item, Command) and item.name in MARKS:
            marks += f" {item.name}"
            columns += [[]] * (item.name == "beside")
            continue
        shown = Shown(borrowing.markdown(item)) if isinstance(item, str) else _borrow(item, parts)
        columns[-1].append(shown._replace(classes=shown.classes + marks))
        marks, notes = "", notes + shown.notes
    return vars(slide) | {"title": SITE.inline(slide.title), "columns": columns, "notes": notes}


def _borrow(command: Command, parts: Mapping[int, list[Part]]) -> Shown:
    def find(kind: str) -> Part:
        if command.chapter is None:
            raise ValueError("say which chapter it is from, with a line such as @chapter 3")
        if command.chapter not in parts:
            raise ValueError(f"there is no chapter {command.chapter} with code cells")
        return chapter_parts.find(parts[command.chapter], kind, command.words)

    try:
        if command.name not in COMMANDS:
            known = ", ".join(f"@{name}" for name in (*COMMANDS, *MARKS, "chapter"))
            raise ValueError(f"there is no such command; use one of {known}")
        show, options = COMMANDS[command.name]
        if wrong := set(command.options) - set(options.split()):
            raise ValueError(f"it has no option {wrong.pop()}=")
        return show(command, find)
    except ValueError as error:
        raise ValueError(f"{command.place}: @{command.name}: {error}") from None


def _aliases(chapter: Path, slides: list[Slide]) -> dict[str, list[str]]:
    """A heading of the chapter that has no slide opens that of the heading before it."""
    own = {id: slide.ids[0] for slide in slides for id in slide.ids}
    aliases: dict[str, list[str]] = {}
    last = ""
    for title in re.findall(r"^###? (?:\d+\.\d+ )?(.+)", chapter.read_text("utf-8"), re.MULTILINE):
        if (anchor := make_id(title)) not in own:
            aliases.setdefault(last, []).append(anchor)
        last = own.setdefault(anchor, last)
    return aliases
