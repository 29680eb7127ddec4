"""The book's numbered sections, read from the chapters' headings.

Feedback names a section by its chapter and its anchor, as in "3#why-b-is-left-out". That name
follows the section when others are inserted before it, and is an error once its title changes.
"""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from unicodedata import normalize

from lecture_lib.packing import COURSE

_HEADING = re.compile(r"^## (\d+\.\d+) (.+?) *$", re.MULTILINE)
_CITATION = re.compile(r"\[\[(\d+#[\w-]+)\]\]")


@dataclass(frozen=True)
class Section:
    """A numbered section of the chapter chapters/`page`.md."""

    number: str
    title: str
    page: str

    @property
    def chapter(self) -> int:
        return int(self.number.partition(".")[0])

    @property
    def in_book(self) -> bool:
        """Whether _toc.yml lists its chapter. If not, nothing may send a reader there."""
        return f"chapters/{self.page}" in pages()

    @property
    def anchor(self) -> str:
        """The id that docutils gives its heading. The browser has no docutils."""
        letters = normalize("NFKD", self.title.lower()).encode("ascii", "ignore").decode()
        return "-".join(re.findall(r"[a-z0-9]+", letters)).lstrip("-0123456789")

    @property
    def name(self) -> str:
        return f"{self.chapter}#{self.anchor}"

    @property
    def link(self) -> str:
        """The address, relative to the root of the built site."""
        return f"chapters/{self.page}.html#{self.anchor}"

    def __str__(self) -> str:
        return f"{self.number} ({self.title})"


@cache
def pages() -> tuple[str, ...]:
    """The pages that _toc.yml lists, such as "chapters/03-l2-cost". The browser has no YAML."""
    toc = re.sub(r"#.*", "", (COURSE / "_toc.yml").read_text(encoding="utf-8"))
    listed = re.findall(r"""\b(?:file|root): *["']?([\w/. -]+)""", toc)
    for pattern in re.findall(r"""\bglob: *["']?([^"'\s]+)""", toc):
        found = [*COURSE.glob(f"{pattern}.md"), *COURSE.glob(f"{pattern}.ipynb")]
        listed += sorted(path.relative_to(COURSE).as_posix() for path in found)
    return tuple(re.sub(r"\.(md|ipynb|rst)$", "", page.strip()) for page in listed)


@cache
def numbered() -> dict[str, Section]:
    """Every section by its number, in the book's order."""
    found: dict[str, Section] = {}
    for path in sorted((COURSE / "chapters").glob("*.md")):
        for number, title in _HEADING.findall(path.read_text(encoding="utf-8")):
            if other := found.get(number):
                raise ValueError(
                    f"{other} in {other.page}.md and '{title}' in {path.name} share one number. "
                    "Renumber one. A chapter that _toc.yml leaves out still keeps its number."
                )
            found[number] = Section(number, title, path.stem)
    return found


@cache
def find(reference: str) -> Section:
    """The section with this name, or with this number.

    >>> find("3#why-b-is-left-out").title
    'Why b is left out'
    """
    named = {section.name: section for section in numbered().values()}
    if section := named.get(reference) or numbered().get(reference):
        return section
    close = difflib.get_close_matches(reference, named, n=1)
    advice = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"Section {reference!r} is named, which the book lacks.{advice}")


def cite(text: str, write: Callable[[Section], str] = lambda section: section.number) -> str:
    """`text` with each [[name]] replaced by that section's number, or by what `write` gives.

    >>> cite("See [[0#a-model-with-one-feature]].")
    'See 0.1.'
    """
    return _CITATION.sub(lambda match: write(find(match[1])), text)


def outline() -> dict[str, bytes]:
    """The list of pages and the headings, for a copy of the package that travels alone."""
    cut = {"lecture_lib/course/_toc.yml": "".join(f"- file: {page}\n" for page in pages())}
    for section in numbered().values():
        path = f"lecture_lib/course/chapters/{section.page}.md"
        cut[path] = cut.get(path, "") + f"## {section.number} {section.title}\n"
    return {path: text.encode() for path, text in cut.items()}
