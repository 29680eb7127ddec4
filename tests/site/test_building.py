"""The commands, on a one-page course that has its own copy of the library."""

import re
import subprocess
import sys
from pathlib import Path
from threading import Timer
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
import yaml

from lecture_lib.cli import main
from lecture_lib.site.repository import public_url
from lecture_lib.site.serving import edits

HEADER = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
# Page
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main(["new", str(folder)]) == 0
    (folder / "_toc.yml").write_text("format: jb-book\nroot: index\n")
    return folder


def write_page(course, code, prose=""):
    (course / "index.md").write_text(f"{HEADER}\n{prose}\n\n```{{code-cell}}\n{code}\n```\n")


def built(course):
    assert main(["build", str(course)]) == 0
    return (course / "_build/html/index.html").read_text("utf-8")


def test_a_library_change_reaches_the_page(course, monkeypatch):
    monkeypatch.delenv("LECTURE_REPOSITORY", raising=False)
    write_page(course, "from lecture_lib.probe import value\nprint(value)")
    (course / "lecture_lib/probe.py").write_text("value = 'first-value'")
    html = built(course)
    assert "first-value" in html and "mybinder" not in html and "executablebooks" not in html
    (course / "lecture_lib/probe.py").write_text("value = 'second-value'")
    monkeypatch.setenv("LECTURE_REPOSITORY", "https://user:secret@github.com/owner/course.git")
    html = built(course)
    assert "second-value" in html and "secret" not in html
    assert "mybinder.org/v2/gh/owner/course/main?urlpath=lab/tree/index.md" in html
    assert "colab.research.google.com/github/owner/course/blob/colab-notebooks/index.ipynb" in html
    notebook = (course / "_build/html/_sources/index.ipynb").read_text("utf-8")
    assert "https://owner.github.io/course/" in notebook


def test_editing_a_lesson_reruns_only_its_chapter(tmp_path, capfd):
    assert main(["new", str(tmp_path)]) == 0
    parts = "- caption: Its last page is gone\n  chapters:\n- chapters: [file: other]\n"
    (tmp_path / "_toc.yml").write_text(f"format: jb-book\nroot: index\nparts:\n{parts}")
    for name in "index", "other":
        (tmp_path / f"lecture_lib/lessons/{name}").mkdir()
        (tmp_path / f"lecture_lib/lessons/{name}/words.py").write_text(f"word = 'old-{name}'")
        code = f"from lecture_lib.lessons.{name} import words\nprint(words.word)"
        (tmp_path / f"{name}.md").write_text(f"{HEADER}\n```{{code-cell}}\n{code}\n```\n")
    assert "old-index" in built(tmp_path)
    assert "ran other.md" in capfd.readouterr().out
    (tmp_path / "lecture_lib/lessons/index/words.py").write_text("word = 'a-newer-word'")
    assert "a-newer-word" in built(tmp_path)
    log = capfd.readouterr().out
    assert "ran index.md" in log and "ran other.md" not in log


@pytest.mark.parametrize(
    ("code", "prose", "cause"),
    [
        ("from lecture_lib.book import quiz; quiz('99-none')", "", "there is no quiz"),
        ("1", "[gone](gone.md)", "gone.md"),
        ("x = 1", "<!-- check\nassert 1 + 1 == 3\n-->", "AssertionError"),
    ],
)
def test_a_failing_cell_or_a_warning_fails_every_build(course, capfd, code, prose, cause):
    write_page(course, code, prose)
    for _ in range(2):
        assert main(["build", str(course)]) == 2
        errors = capfd.readouterr().err
        assert cause in errors and "site-packages" not in errors and "asking.py" not in errors


def test_faults_of_the_pages_are_named_together_before_anything_runs(tmp_path, capfd):
    assert main(["new", str(tmp_path)]) == 0
    for name, old, new in [
        ("_toc.yml", "exercises/lasso", "exercises/laso"),
        ("chapters/03-l2-cost.md", "## 3.4 ", "## 3.9 "),
    ]:
        (tmp_path / name).write_text(
            (tmp_path / name).read_text("utf-8").replace(old, new), "utf-8"
        )
    assert main(["build", str(tmp_path)]) == 2
    log, errors = capfd.readouterr()
    assert "lists exercises/laso, which has no file" in errors and "\nran " not in log
    for page in "glossary", "teaching":
        assert re.search(rf"{page}.md:\d+: the link to 3.4 leads to section 3.9", errors)


def test_the_site_holds_no_answers_and_nothing_of_a_page_that_has_gone(tmp_path, monkeypatch):
    assert main(["new", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.md").write_text("# Page")
    source = (Path(__file__).parents[1] / "grading/private_homework.py").read_text("utf-8")
    for name in "homework_1.py", "homework_1.py~":
        (tmp_path / "lecture_lib/questions" / name).write_text(source, "utf-8")
    assert main(["handouts", "homework-1"]) == 0
    tried = tmp_path / "exercises/homework-1.ipynb"
    tried.write_text(tried.read_text("utf-8").replace("raise NotImpl", "my_answer"), "utf-8")

    def published(toc):
        (tmp_path / "_toc.yml").write_text(f"format: jb-book\nroot: index\n{toc}")
        built(tmp_path)
        site = tmp_path / "_build/html"
        packed = [name for path in site.glob("*.whl") for name in ZipFile(path).namelist()]
        return list(site.rglob("homework*")), [Path(n).name for n in packed if "homework" in n]

    files, packed = published("chapters: [file: exercises/homework-1]")
    assert len(files) == 3 and not any("my_answer" in path.read_text("utf-8") for path in files)
    assert packed == ["homework-1.practice"]
    assert published("") == ([], [])


def test_serve_reloads_after_an_edit(course, page):
    write_page(course, "1", "Before the edit")
    command = [Path(sys.executable).with_name("lecture"), "serve", course, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(next(line.split()[4] for line in server.stdout if "The book is at" in line))
            page.get_by_text("Before the edit").wait_for()
            write_page(course, "1", "After the edit")
            page.get_by_text("After the edit").wait_for()
        finally:
            server.terminate()


def test_an_edit_during_the_first_build_is_not_missed(tmp_path):
    (tmp_path / "_toc.yml").touch()
    batches = edits(tmp_path)
    (tmp_path / "during.md").touch()
    (later := Timer(2, (tmp_path / "after.md").touch)).start()  # So that a failure does not hang.
    assert "during.md" in {Path(path).name for _, path in next(batches)}
    later.cancel()


def test_commands_in_an_edited_copy_use_it_or_say_so(tmp_path, monkeypatch, capsys):
    assert main(["new", str(tmp_path)]) == 0
    opening = tmp_path / "lecture_lib/questions/lasso/opening.py"
    opening.write_text(opening.read_text("utf-8") + 'assignment.text("Our own words.")\n', "utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(["handouts", "lasso"]) == 0
    assert "Our own words." in (tmp_path / "exercises/lasso.ipynb").read_text("utf-8")
    assert main(["sample-class", "lasso", "--out", "sample"]) == 2
    assert "python -m lecture_lib sample-class" in capsys.readouterr().err


def test_the_installed_command_reads_the_pages_of_the_copy_that_it_is_run_in(course):
    command = [
        Path(sys.executable).with_name("lecture"),
        "exam",
        "--chapters",
        "5",
        "--out",
        "../x",
    ]
    assert (
        "no chapter 5" in subprocess.run(command, cwd=course, capture_output=True, text=True).stderr
    )


def test_plain_errors(course, tmp_path, capsys):
    assert main(["build", str(tmp_path)]) == main(["new", str(course)]) == 2
    errors = capsys.readouterr().err
    assert "holds no course" in errors and "not an empty folder" in errors


@pytest.mark.parametrize(
    ("name", "text"),
    [("_toc.yml", "root: index\n\tparts:"), ("_toc.yml", "rot: index"), ("_config.yml", "a: b: c")],
)
def test_broken_settings_are_a_plain_error(tmp_path, capsys, name, text):
    for file, content in ({"_toc.yml": "root: index", "_config.yml": ""} | {name: text}).items():
        (tmp_path / file).write_text(content)
    assert main(["build", str(tmp_path)]) == 2
    assert f"{name} cannot be read" in capsys.readouterr().err


def test_a_build_without_the_books_tools_says_what_to_install(course, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyter_book", None)
    assert main(["build", str(course)]) == 2
    assert 'pip install ".[book]"' in capsys.readouterr().err


@pytest.mark.parametrize("remote", ["/srv/course.git", "https://git.example.edu/a/b.git", ""])
def test_private_remotes_give_no_button(remote):
    assert public_url(remote) == ""


@pytest.mark.slow
def test_a_course_of_part_one_alone(tmp_path, capfd):
    assert main(["new", str(tmp_path)]) == 0
    toc = yaml.safe_load((tmp_path / "_toc.yml").read_text())
    gone = re.compile(r"chapters/(09|1\d)-|exercises/(choosing|bias|lasso|capstone|diffusion)")
    for part in toc["parts"]:
        part["chapters"] = [page for page in part["chapters"] if not gone.match(page["file"])]
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump(toc))
    built(tmp_path)
    log = capfd.readouterr().out
    assert log.count("Not in _toc.yml") == 1 and log.index("11-lasso") < log.index("ran 0")
    for path in (site := tmp_path / "_build/html").glob("[!_]*/*.html"):
        name = path.relative_to(site).as_posix()
        links = re.findall(r'href=\\?"([\w./-]+\.html)', path.read_text("utf-8"))
        assert [link for link in links if not (site / urljoin(name, link)).is_file()] == [], name
