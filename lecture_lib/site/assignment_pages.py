"""Show each assignment's page in place of its handout, which the buttons still give."""

from sphinx.application import Sphinx

from lecture_lib.checks import catalogue
from lecture_lib.handouts import dumps
from lecture_lib.handouts.page import page


def swap_for_page(app: Sphinx, docname: str, source: list[str]) -> None:
    folder, _, name = docname.rpartition("/")
    if folder == "exercises" and name in catalogue.names():
        source[0] = dumps(page(catalogue.load(name)))


def setup(app: Sphinx) -> None:
    app.connect("source-read", swap_for_page)
