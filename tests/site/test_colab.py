"""Notebooks from the site, where Colab's packages are installed and ours is not."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from browsing import visit
from page_list import CHAPTERS

from lecture_lib import questions
from lecture_lib.handouts.notebooks import solutions

# From pip-freeze.txt in Google's repository googlecolab/backend-info.
COLAB = """
    numpy==2.1.3 pandas==2.2.3 matplotlib==3.10.0 scikit-learn==1.6.1 scipy==1.16.3 openpyxl==3.1.5
    ipywidgets==7.7.1 ipython==7.34.0 ipykernel==6.17.1 traitlets==5.7.1 jupyter_client==7.4.9
    nbclient==0.10.4 markdown-it-py==4.2.0 mdit-py-plugins==0.6.1 chardet==5.2.0 requests==2.32.4
    charset-normalizer==3.4.9 beautifulsoup4==4.13.5 tqdm==4.67.3 setuptools==80.10.2
""".split()  # noqa: SIM905
# Colab has imported these before the first cell runs, so a newer version would need a restart.
RUN = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
notebook.cells.insert(0, nbformat.v4.new_code_cell("import numpy, pandas, requests"))
nbclient.NotebookClient(notebook, kernel_name="python3").execute()
nbformat.write(notebook, sys.argv[1])
"""


def test_the_lower_bounds_are_the_versions_that_are_tested_here():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    bounds = {
        need.replace(">=", "==") for need in project["project"]["dependencies"] if ">" in need
    }
    assert bounds and bounds <= set(COLAB)


def download(site, page, name, folder):
    """The notebook that the page's download button gives."""
    visit(page, f"{site.url}{name}.html")
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as saving:
        page.locator(".dropdown-download-buttons a[href$='.ipynb']").click()
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


@pytest.mark.parametrize("name", ["chapters/03-l2-cost", "exercises/regularized-linear"])
def test_a_downloaded_notebook_knows_its_site(site, page, tmp_path, name):
    cells = nbformat.read(download(site, page, name, tmp_path), 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert f'course_site = "{site.url}"' in code
    assert "assert " not in code and "<!-- check" not in str(cells)
    assert (site.folder / ".nojekyll").is_file()


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """A Python with Colab's packages: version 3.13, as there, if this computer has it."""
    folder = tmp_path_factory.mktemp("colab")
    for python in shutil.which("python3.13"), sys.executable:
        if python and not subprocess.run([python, "-m", "venv", folder]).returncode:
            break
    subprocess.run([folder / "bin/pip", "install", "-q", "--no-compile", *COLAB], check=True)
    return folder / "bin"


def outputs(colab, path):
    """All that the notebook shows when it is run from the top."""
    environment = os.environ | {"PATH": f"{colab}:{os.defpath}", "PYTHONPATH": ""}
    command = [colab / "python", "-c", RUN, path]
    ran = subprocess.run(command, cwd=path.parent, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-3000:]
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_installs_the_package_and_runs(colab, site, page, tmp_path, chapter):
    shown = outputs(colab, download(site, page, f"chapters/{chapter}", tmp_path))
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in shown)
    assert [o.text for o in shown if o.get("name") == "stderr"] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", questions.names())
def test_solutions_earn_full_marks(colab, site, tmp_path, name):
    assignment = questions.load(name)
    notebook = nbformat.from_dict(solutions(assignment))
    for cell in notebook.cells:
        cell.source = cell.source.replace('course_site = ""', f'course_site = "{site.url}"')
    nbformat.write(notebook, path := tmp_path / f"{name}.ipynb")
    points = sum(question.points for question in assignment.questions.values())
    assert f"Total: {points:g} of " in str(outputs(colab, path))


@pytest.mark.slow
def test_none_of_colabs_packages_was_replaced(colab, site, page, tmp_path):
    outputs(colab, download(site, page, "chapters/07-vectorization", tmp_path))
    frozen = subprocess.run([colab / "pip", "freeze", "--all"], capture_output=True, text=True)
    assert set(COLAB) - set(frozen.stdout.split()) == set()
