"""The book's Sphinx extension, named in _config.yml."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from lecture_lib.site import (
    api,
    appearance,
    assignment_pages,
    chapter_notebooks,
    core_path,
    execution,
    folding,
    glossary,
    links,
    punctuation,
    repository,
)
from lecture_lib.site.runner import part as runner
from lecture_lib.site.site_search import part as site_search
from lecture_lib.site.slides import part as slides


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in (
        api,
        links,
        core_path,
        site_search,
        glossary,
        punctuation,
        appearance,
        assignment_pages,
        chapter_notebooks,
        execution,
        folding,
        repository,
        runner,
        slides,
    ):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
