"""The address of every page, known before the site is built."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = ["search.html?q=cost", "genindex.html"] + [
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for pattern in ("index.md", "chapters/*.md", "exercises/*.*", "appendix/*.md")
    for path in sorted(ROOT.glob(pattern))
]
CHAPTERS = sorted(path.stem for path in ROOT.glob("chapters/*.md"))
