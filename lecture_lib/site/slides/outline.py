"""Reading a deck's Markdown into slides. docs/teaching-kit.md gives the format."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from docutils.nodes import make_id

from lecture_lib import sections

FOLDER = "slides"
EVERY_CHAPTER = ["chapters/*"]
_HEADING = re.compile(r"(##?) (.+?)(?: *\{((?: *#[\w-]+)+) *\})? *")
_OPTION = re.compile(r"(chapter|panels|lines|rows|seed|printed)=(\S+)")


@dataclass
class Command:
    """A line such as `@figure sum_of_terms panels=2`."""

    name: str
    words: str
    options: dict[str, str]
    chapter: int | None
    place: str


@dataclass
class Slide:
    title: str
    ids: list[str]
    opens: bool  # Whether it is a title slide.
    chapter: int | None
    body: list[str | Command] = field(default_factory=list)
    notes: str = ""

    @property
    def chapters(self) -> set[int]:
        """The chapters that it cannot do without."""
        borrowed = [part.chapter for part in self.body if isinstance(part, Command)]
        return {number for number in (self.chapter, *borrowed) if number is not None}


def number_of(name: str) -> int | None:
    """The number that a chapter's or problem's name starts with."""
    start = name.partition("-")[0]
    return int(start) if start.isdecimal() else None


def chapter_files(course: Path) -> dict[int | None, Path]:
    """The chapters by their numbers. Of two with one number, it is the one in the book."""
    return {number_of(p.stem): p for p in sorted(course.glob("chapters/*.md"), key=in_book)}


def in_book(chapter: Path) -> bool:
    return f"chapters/{chapter.stem}" in sections.pages()


def published(course: Path, patterns: list[str]) -> dict[str, list[Slide]]:
    """The decks by name, without the decks and slides of chapters that the book leaves out."""
    gone = {number for number, path in chapter_files(course).items() if not in_book(path)}
    decks = {}
    for path in sorted(course.glob(f"{FOLDER}/[!.]*.md")) if patterns else ():
        own = number_of(path.stem) is not None
        chosen = any(fnmatchcase(f"chapters/{path.stem}", pattern) for pattern in patterns)
        if not own or (chosen and in_book(path)):
            decks[path.stem] = [slide for slide in read(path) if not slide.chapters & gone]
    return decks


def read(path: Path) -> list[Slide]:
    slides: list[Slide] = []
    chapter, fenced, noting = number_of(path.stem), False, False
    text = path.read_text("utf-8-sig")
    text = re.sub(r"<!--.*?-->", lambda note: "\n" * note[0].count("\n"), text, flags=re.DOTALL)
    for count, line in enumerate(text.splitlines(), start=1):
        place = f"{FOLDER}/{path.name}, line {count}"
        _check_citations(line, place)
        fenced ^= line.startswith("```")
        if not fenced and (heading := _HEADING.fullmatch(line)):
            ids = _ids(heading[2], heading[3] or "", slides, place)
            slides.append(Slide(heading[2], ids, heading[1] == "#", chapter))
            noting = False
        elif not slides:
            if line.strip():
                raise ValueError(f"{place}: a deck starts with its title, as in '# The L2 cost'")
        elif not fenced and line.startswith("@"):
            command = _command(line, chapter, place)
            if noting:
                raise ValueError(f"{place}: @{command.name} must stand above the slide's 'Notes:'")
            if command.name == "chapter":
                chapter = slides[-1].chapter = command.chapter
            else:
                slides[-1].body.append(command)
        elif noting or (not fenced and line.startswith("Notes:")):
            slides[-1].notes += f"{line.removeprefix('Notes:')}\n"
            noting = True
        elif (body := slides[-1].body) and isinstance(body[-1], str):
            body[-1] += f"{line}\n"
        elif line.strip():
            body.append(f"{line}\n")
    if fenced:
        raise ValueError(f"{FOLDER}/{path.name}: a listing that starts with ``` is never closed")
    return slides


def _check_citations(line: str, place: str) -> None:
    try:
        sections.cite(line)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _ids(title: str, written: str, earlier: list[Slide], place: str) -> list[str]:
    taken = {id for slide in earlier for id in slide.ids}
    ids = re.findall(r"[\w-]+", written)
    if twice := taken.intersection(ids):
        raise ValueError(f"{place}: an earlier slide already has the anchor #{twice.pop()}")
    made = make_id(title)
    return ids or [made if made and made not in taken else f"slide-{len(earlier) + 1}"]


def _command(line: str, chapter: int | None, place: str) -> Command:
    name, _, rest = line[1:].strip().partition(" ")
    options = dict(word.split("=", 1) for word in rest.split() if _OPTION.fullmatch(word))
    words = " ".join(word for word in rest.split() if not _OPTION.fullmatch(word))
    if name in ("vote", "problem", "solution"):
        chapter = number_of(words)
    elif name == "chapter" and words == "none":
        chapter = None
    elif name == "chapter" or "chapter" in options:
        chapter = number_of(options.pop("chapter", words))
        if chapter is None:
            raise ValueError(f"{place}: name a chapter by its number, such as 3")
    return Command(name, words, options, chapter, place)
