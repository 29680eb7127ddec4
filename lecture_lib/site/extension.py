"""The book's Sphinx extension, named in _config.yml."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from lecture_lib.site import (
    api,
    appearance,
    assignment_pages,
    author_checks,
    chapter_notebooks,
    core_path,
    execution,
    folding,
    glossary,
    line_breaks,
    links,
    problem_pages,
    repository,
    student_wheel,
)
from lecture_lib.site.runner import book_pages
from lecture_lib.site.site_search import indexing
from lecture_lib.site.slides import with_the_book


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in (
        api,
        author_checks,
        student_wheel,
        links,
        core_path,
        indexing,
        glossary,
        line_breaks,
        appearance,
        assignment_pages,
        chapter_notebooks,
        execution,
        folding,
        problem_pages,
        repository,
        book_pages,
        with_the_book,
    ):
        part.setup(app)
    app.setup_extension("sphinx.ext.githubpages")  # Its .nojekyll keeps the _folders published.
    return {"parallel_read_safe": True, "parallel_write_safe": True}
