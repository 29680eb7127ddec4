"""The package as an instructor or a student installs it, away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from lecture_lib.packing import course_files
from lecture_lib.site.chapter_notebooks import portable_notebook

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    result = run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT, cwd=folder)
    assert result.returncode == 0, result.stderr
    return next(folder.glob("*.whl"))


def test_the_wheel_writes_out_the_whole_course(wheel, tmp_path):
    zipfile.ZipFile(wheel).extractall(tmp_path)
    program = "from lecture_lib.cli import main; main(['new', 'copy'])"
    assert run(sys.executable, "-c", program, cwd=tmp_path).stderr == ""
    assert [name for name in course_files() if not (tmp_path / "copy" / name).is_file()] == []
    assert (tmp_path / "copy/lecture_lib/datasets/data/ames.csv.gz").is_file()
    assert not (tmp_path / "copy/lecture_lib/course").exists()


def test_a_students_install_has_no_book_tools(wheel):
    archive = zipfile.ZipFile(wheel)
    metadata = archive.read(next(n for n in archive.namelist() if n.endswith("/METADATA")))
    needs = [line for line in metadata.decode().splitlines() if line.startswith("Requires-Dist")]
    always = " ".join(line for line in needs if "extra ==" not in line)
    assert "numpy" in always
    assert any("scikit-learn==" in line and "'book'" in line for line in needs)
    assert not [tool for tool in ("sphinx", "jupyter-book", "playwright") if tool in always]


@pytest.mark.parametrize("name", ["chapters/03-l2-cost.md", "exercises/regularized-linear.ipynb"])
def test_a_notebook_says_how_to_get_the_package(name, tmp_path):
    path = ROOT / name
    notebook = portable_notebook(path) if path.suffix == ".md" else nbformat.read(path, 4)
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    # -S hides every installed package.
    assert "pip install ." in run(sys.executable, "-S", "-c", first, cwd=tmp_path).stderr
