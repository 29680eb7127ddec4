"""Runs every MyST notebook under nbval, and offers --no-skips."""

import tempfile
from pathlib import Path

import jupytext
import nbformat
import pytest
from _pytest.compat import legacy_path
from myst_nb.core.read import is_myst_markdown_notebook
from nbval.plugin import IPyNbFile

from lecture_lib.site.author_checks import with_checks


def pytest_collect_file(file_path, parent):
    if file_path.suffix != ".md" or not is_myst_markdown_notebook(file_path.read_text("utf-8")):
        return None
    folder = tempfile.TemporaryDirectory()
    parent.config.add_cleanup(folder.cleanup)
    converted = Path(folder.name, f"{file_path.stem}.ipynb")
    nbformat.write(with_checks(jupytext.read(file_path, fmt="md:myst")), converted)

    class Chapter(IPyNbFile):
        fspath = legacy_path(converted)

    return Chapter.from_parent(parent, path=file_path)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return refuse_skip((yield), collector.config)


def refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"may not skip: {report.longrepr}"
    return report
