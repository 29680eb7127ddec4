"""The address of every page, known before the site is built."""

from pathlib import Path

from lecture_lib import sections

ROOT = Path(__file__).parents[1]
PAGES = ["search.html?q=cost", "genindex.html", *(f"{page}.html" for page in sections.pages())]
CHAPTERS = [Path(page).name for page in sections.pages() if page.startswith("chapters/")]
