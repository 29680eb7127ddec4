"""A written question, from the notebook through the marking page to the total."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from classroom import (
    HOMEWORK,
    archive,
    feedback,
    folder,
    grade,
    needs_bubblewrap,
    override,
    table,
    totals,
)
from playwright.sync_api import expect

from lecture_lib import questions
from lecture_lib.cli import main
from lecture_lib.grading.typeset import typeset
from lecture_lib.handouts import dumps, fill

ESSAY = """
assignment.written("why", title="Why?", points=3, text="Explain $b$.", rubric=["1 for $m$."])
"""
HOSTILE = (
    "</textarea><script>document.title = 'run'</script><img src=//example.org/a> "
    r"![a](//example.org/b) [c](javascript:d) $\text{<img src=x>} \href{//example.org}{e}$"
)


def handed_in(homework, words):
    answers = {"hw_exempt": "hw_exempt = 'b'", "why": words}
    return dumps(fill(questions.load(homework), answers)).encode()


def open_marking(page, path):
    """The page's script waits for the browser's storage, so it may start after the load."""
    page.goto(path.as_uri())
    expect(page.get_by_role("status")).not_to_be_empty()


def save_marks(page, out):
    with page.expect_download() as saving:
        page.keyboard.press("Control+s")
    saving.value.save_as(out / saving.value.suggested_filename)


@pytest.fixture
def regrade(tmp_path, no_sandbox):
    homework = tmp_path / "homework.py"
    homework.write_bytes(Path(HOMEWORK).read_bytes() + ESSAY.encode())
    words = {"a_1": r"Since $\frac{\lambda}{2m}$ is small.", "b_2": HOSTILE, "c_3": ""}
    contents = {f"{who}_1_hw.ipynb": handed_in(homework, text) for who, text in words.items()}
    run = partial(
        grade, archive(tmp_path / "in.zip", contents), tmp_path / "out", assignment=homework
    )
    assert totals(run()) == dict.fromkeys(words, "?")
    return run


def test_marks_are_given_by_keyboard_and_come_back(regrade, tmp_path, page):
    out, requests = tmp_path / "out", []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    open_marking(page, out / "marking/why.html")
    assert page.locator("article mfrac").count() == 1 and page.locator("aside math").count() == 1
    assert "<script>document.title" in page.inner_text("main") and page.title() != "run"
    assert not page.query_selector("img, .written [href]")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("input").first).to_be_focused()
    page.keyboard.type("2,5")
    page.keyboard.press("Tab")
    page.keyboard.type('=Good, "but" 짧다\n7\n')  # 7 is refused, so the focus stays.
    page.keyboard.press("Backspace")
    page.keyboard.type("0\n")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("2 of 3 marked, 2 to save")
    save_marks(page, out)
    assert totals(regrade()) == {"a_1": "3.5", "b_2": "1", "c_3": "?"}
    assert [row["comment"] for row in table(out / "overrides.csv")] == ['\'=Good, "but" 짧다', ""]
    assert "<mfrac>" in feedback(out, "a_1") and "짧다" in feedback(out, "a_1")

    override(out, "a_1,why,1")
    regrade()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("2 of 3 marked")
    assert page.locator("input").first.input_value() == "1"
    assert set(requests) == {page.url}

    homework = regrade.keywords["assignment"]
    late = archive(tmp_path / "late.zip", {"b_2_2_hw.ipynb": handed_in(homework, "Now properly.")})
    row = grade(late, out, assignment=homework)["b_2"]
    assert row["total"] == "" and "has changed since it was marked" in row["note"]


def test_saving_again_undoes_no_appeal_but_typing_again_counts(regrade, tmp_path, page):
    out = tmp_path / "out"
    open_marking(page, Path(shutil.copy(out / "marking/why.html", tmp_path / "sent-to-a-ta.html")))
    page.locator("input").first.fill("1")
    save_marks(page, out)
    regrade()
    override(out, "a_1,why,3,Appeal upheld")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("1 of 3 marked")
    page.locator("input").nth(1).fill("2")
    save_marks(page, out)
    assert totals(regrade()) == {"a_1": "4", "b_2": "3", "c_3": "?"}
    page.locator("input").first.fill("1.0")
    page.locator("input").first.fill("1")
    save_marks(page, out)
    assert totals(regrade())["a_1"] == "2"
    (out / "overrides.csv").unlink()  # The page can bring back what is lost.
    save_marks(page, out)
    assert totals(regrade()) == {"a_1": "2", "b_2": "3", "c_3": "?"}


def test_a_groups_answer_is_marked_once(regrade, tmp_path, page):
    homework, out = regrade.keywords["assignment"], tmp_path / "groups"
    (roster := tmp_path / "worksheet.csv").write_text(
        "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 1,Ann,Team,,13,-\nParticipant 2,Bo,Team,,13,-\n"
    )
    work = {"Team_9_assignsubmission_file/hw.ipynb": handed_in(homework, "We think so.")}
    run = partial(grade, archive(tmp_path / "team.zip", work), out, assignment=homework)
    run("--roster", roster)
    open_marking(page, out / "marking/why.html")
    page.get_by_label("Mark of 3 for Team: Ann; Bo").fill("2")
    save_marks(page, out)
    assert list(totals(run()).values()) == ["3", "3"]
    override(out, "Bo,why,1")
    run()
    open_marking(page, out / "marking/why.html")
    assert [mark.input_value() for mark in page.locator("input").all()] == ["2", "1"]


@pytest.mark.slow
def test_typed_marks_survive_every_reload(regrade, tmp_path, page):
    """A page that reads its storage too early loses it on a few loads in a hundred."""
    page.goto((tmp_path / "out/marking/why.html").as_uri())
    for turn in range(100):
        expect(page.get_by_role("status")).not_to_be_empty()
        comment = page.locator("textarea").first
        assert comment.input_value() == "x" * turn
        comment.fill("x" * (turn + 1))
        page.reload()


@needs_bubblewrap
def test_gradescope_shows_the_answer_and_leaves_its_score_to_a_person(regrade, tmp_path):
    homework, zipped = regrade.keywords["assignment"], tmp_path / "autograder.zip"
    assert main(["gradescope", str(homework), "--out", str(zipped), "--seed-file", __file__]) == 0
    shutil.unpack_archive(zipped, tmp_path / "source")
    folder(tmp_path / "submission", {"hw.ipynb": handed_in(homework, "It only shifts.")})
    script = shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run(["bash", script], cwd=tmp_path, env={"PATH": path}, check=True)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert results["score"] == 1 and "score" not in results["tests"][-1]
    assert results["tests"][-1]["output"].endswith("It only shifts.")


def test_a_mark_typed_by_hand_is_questioned_when_the_answer_changes(regrade, tmp_path):
    override(out := tmp_path / "out", "a_1,why,0")
    assert "check that" not in regrade()["a_1"]["note"]
    work = {"a_1_2_hw.ipynb": handed_in(regrade.keywords["assignment"], "Now properly.")}
    row = grade(archive(tmp_path / "late.zip", work), out, **regrade.keywords)["a_1"]
    assert "check that its mark is for this one" in row["note"]


def test_the_first_sheet_with_marks_is_a_first_upload(regrade, tmp_path):
    override(out := tmp_path / "out", "a_1,why,2")
    regrade()
    assert len(table(out / "canvas.csv")) == 2 and not (out / "canvas-changes.csv").exists()


def test_written_questions_can_be_switched_off_and_on(regrade, tmp_path):
    override(tmp_path / "out", "a_1,why,2")
    for options in ["--no-written"], []:
        rows = regrade(*options)
        assert set(totals(rows).values()) == {"1"} and rows["a_1"]["max"] == "10"
    assert totals(regrade("--written")) == {"a_1": "3", "b_2": "?", "c_3": "?"}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\(x^2\)", "<msup>"),
        (r"so \[\frac{a}{b}\]", "<mfrac>"),
        ("\\begin{align}\na &= b \\\\\n&= c\n\\end{align}", "<mtable"),
        ("$$\\begin{aligned}a &= b\\end{aligned}$$", "<mtable"),
        ("$a<b$", "&lt;"),
        (r"$\left( x^$", r"\left( x^"),
        (r"`\(x\)`", r"<code>\(x\)</code>"),
    ],
)
def test_mathematics_as_students_type_it(text, shown):
    assert shown in typeset(text)
