"""A private assignment in the browser: it gives feedback, and no file holds a solution."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from browsing import says, visit
from runner_tools import box, check, download, outlast, stop_the_clock, write

from lecture_lib import packing, questions, runtime, sections
from lecture_lib.checks import catalogue
from lecture_lib.cli import main
from lecture_lib.site.runner import markup

HOMEWORK = Path(__file__).parents[2] / "grading/private_homework.py"
SECRETS = b"lambda_ / (2 * m) * np.sum(w**2)", b"0.1 * lambda_", b"0.78125", b"weight like any"
PENALTY = "def hw_penalty(w, lambda_, m):\n    return lambda_ * (w @ w) / (2 * m)"


def release(out, *options):
    return main(["release", str(HOMEWORK), "--out", str(out), "--page", *options])


@pytest.fixture
def released(empty_site):
    try:
        runtime.fetch(runtime.user_cache())
    except runtime.Unavailable as reason:
        pytest.skip(str(reason))
    assert release(empty_site.folder, "--book-url", "https://example.org/book") == 0
    return empty_site


def assert_secret(contents):
    for name, data in contents.items():
        data = gzip.decompress(data) if name.endswith(".practice") else data
        assert not [secret for secret in SECRETS if secret in data], name


def test_a_student_works_the_page(released, page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    stop_the_clock(visit(page, released.url))
    passed, message = check(page, "hw_penalty", PENALTY.replace("(2 * m)", "m"))
    assert not passed and "Is the ½ there?" in message
    link = box(page, "hw_penalty").get_by_role("link").get_attribute("href")
    assert link.startswith("https://example.org/book/chapters/03")
    assert outlast(page, "hw_penalty", f"{PENALTY}\nwhile True: print('again')")[0]
    for letter in "ab":
        write(page, "hw_exempt", letter)
        box(page, "hw_exempt").get_by_role("button", name="Check").click()
        says(box(page, "hw_exempt").get_by_role("status"), "marked after you hand it in")
        assert box(page, "hw_exempt").locator("[data-passed]").count() == 0
    says(page.locator(".runner-total"), "4 of 10 points. 1 more will be marked")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    mine = json.loads(download(page, tmp_path / "mine.ipynb").read_bytes())["cells"]
    blank = json.loads((released.folder / "homework-1.ipynb").read_bytes())["cells"]
    assert mine[1] == blank[1] and "example.org/book/" in "".join(mine[1]["source"])
    page.get_by_role("link", name="All my progress").click()
    says(page.locator("[data-question=hw_exempt]"), "marked later")


def test_no_file_holds_a_solution(released):
    files = {str(p): p.read_bytes() for p in released.folder.rglob("*") if p.is_file()}
    with zipfile.ZipFile(next(released.folder.rglob("lecture_lib.zip"))) as archive:
        library = {name: archive.read(name) for name in archive.namelist()}
    assert_secret(files | library)
    assert [name for name in library if "/questions/" in name] == [
        "lecture_lib/questions/homework-1.practice"
    ]
    assert not [name for name in files if name.endswith(".mjs")]


def test_the_outline_does_not_depend_on_a_private_key(tmp_path):
    (other := tmp_path / "other.py").write_text(HOMEWORK.read_text("utf-8").replace("0.78125", "3"))
    assert markup.outline(questions.load(other)) == markup.outline(questions.load(HOMEWORK))


def test_another_site_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert release(tmp_path) == 2 and "belongs to something else" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_single_file_in_the_book_is_published_frozen(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(sections, "pages", lambda: ("exercises/homework-1",))
    monkeypatch.setattr(questions, "__path__", [*questions.__path__, str(tmp_path)])
    source = Path(shutil.copy(HOMEWORK, tmp_path / "homework_1.py")).read_bytes()
    library = packing.files(packing.STUDENT) | {"lecture_lib/questions/homework_1.py": source}
    library = catalogue.for_students(library) | sections.outline()
    assert_secret({name: data for name, data in library.items() if "homework" in name})
    zipfile.ZipFile(io.BytesIO(packing.zipped(library))).extractall(tmp_path / "student")
    code = f"from lecture_lib import check\n{PENALTY}\nprint(check('hw_penalty', hw_penalty))"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=tmp_path / "student", capture_output=True, check=True)
    assert "4 of 4 points" in done.stdout.decode()
