"""Binder's three files, and a chapter in a real JupyterLab."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecture_lib.site.copying import copy_course

ROOT = Path(__file__).parents[2]


def test_repo2docker_accepts_the_course(tmp_path):
    copy_course(tmp_path)
    command = [sys.executable, "-m", "repo2docker", "--no-build", "--user-id=1000", "--user-name=x"]
    recipe = subprocess.run([*command, tmp_path], capture_output=True, text=True, check=True).stdout
    assert "py-2d3-2e11" in recipe and "./postBuild" in recipe  # Its escaped "py-3.11".
    # `-e .` works only if the whole course is copied before pip runs.
    assert recipe.index("src/ ${REPO_DIR}/") < recipe.index('-r "requirements.txt"')


def read_chapter(lab, page):
    lab.run(page, ROOT / "chapters/04-shrink-then-update.md")
    notebook = page.locator(".jp-Notebook")
    notebook.locator(".quiz").wait_for(state="attached")
    notebook.locator(".widget-slider").first.wait_for(state="attached")
    assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    # Text cells are rendered one after another, and on a busy machine later than the outputs.
    waiting = notebook.locator(".jp-MarkdownCell:not(:has(.myst *))")
    expect(waiting).to_have_count(0)
    notebook.locator(".myst h2", has_text="Next").wait_for(state="attached")
    prose = "".join(notebook.locator(".myst").all_text_contents())
    assert "Predict, then try" in prose
    assert not [raw for raw in (":::", "{admonition}", ":class:", "$$", "assert ") if raw in prose]
    expect(notebook.locator(".myst details:not([open])").nth(2)).to_be_attached()
    option = notebook.locator(".quiz .option").first
    option.locator("input").press("Space")
    expect(option.locator(".why")).to_be_visible()


def test_a_chapter_opens_as_a_notebook_and_runs(lab, page):
    read_chapter(lab, page)


@pytest.mark.slow
def test_binders_files_alone_are_enough(binder_lab, page):
    read_chapter(binder_lab, page)
