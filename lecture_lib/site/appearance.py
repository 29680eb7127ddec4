"""The scripts and styles of every page."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from lecture_lib.packing import LIBRARY
from lecture_lib.site.standalone import FOR_FIGURES

ASSETS = (*FOR_FIGURES, "problems/problem.css", "site/book.css", "site/book.js")
# Thebe's scripts also throw an error and name another host.
UNUSED = re.compile("thebe|toggle|design", re.IGNORECASE)


def add_logo(app: Sphinx, config: Config) -> None:
    config.html_favicon = config.html_favicon or str(LIBRARY / "site/logo.svg")


def show_title(app: Sphinx, docname: str, source: list[str]) -> None:
    """The first page is headed with the title in _config.yml."""
    if docname == app.config.root_doc:
        title = re.sub(r"[\\`*_<\[$&]", r"\\\g<0>", app.config.html_title)  # Text, not Markdown.
        source[0] = source[0].replace("\n# Welcome\n", f"\n# {title}\n", 1)


def skip_formulas(app: Sphinx, config: Config) -> None:
    """Let Tab go from one control to the next. MathJax would make every formula a stop."""
    config.mathjax3_config = config.mathjax3_config or {}
    menu = config.mathjax3_config.setdefault("options", {}).setdefault("menuOptions", {})
    menu.setdefault("settings", {})["inTabOrder"] = False


def add_assets(app: Sphinx) -> None:
    for path in (LIBRARY / name for name in ASSETS):
        app.config.html_static_path.append(str(path))
        if path.suffix == ".css":
            app.add_css_file(path.name, priority=900)
        else:
            app.add_js_file(path.name, loading_method="defer")


def drop_unused(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """Leave out the files of extensions that Jupyter Book always loads and this book never uses."""
    for key in "script_files", "css_files":
        context[key] = [
            asset
            for asset in context.get(key, [])
            if not UNUSED.search(f"{asset.filename} {asset.attributes.get('body')}")
        ]


def empty_icon_script(app: Sphinx, error: Exception | None) -> None:
    """The theme's template loads its icons twice: as a font, and as a script of 540 kB gzipped."""
    for script in Path(app.outdir).glob("_static/vendor/fontawesome/*/js/all.min.js"):
        script.write_text("")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_logo)
    app.connect("source-read", show_title)
    app.connect("config-inited", skip_formulas)
    app.connect("builder-inited", add_assets)
    app.connect("html-page-context", drop_unused, priority=900)
    app.connect("build-finished", empty_icon_script)
