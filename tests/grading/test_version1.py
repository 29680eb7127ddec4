"""A folder that version 0.1 wrote, after a first download, late work, overrides and a mail."""

import zipfile
from itertools import permutations
from pathlib import Path

import pytest
from classroom import HOMEWORK, RIGHT, archive, feedback, needs_bubblewrap, table, totals

from lecture_lib.cli import main
from lecture_lib.grading import secret, store

MARKS = {"a_1": "10", "b_2": "8.5", "c_3": "7", "d_4": "10", "e_5": "10"}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("version1.zip")) as term:
        term.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    Path("homework.py").write_bytes(Path(HOMEWORK).read_bytes())
    assert totals({row["student"]: row for row in table(Path("grades/grades.csv"))}) == MARKS

    def run(source, options=("--seed-file", "seed")):
        assert main(["grade", "homework.py", str(source), "--out", "grades", *options]) == 0
        return totals({row["student"]: row for row in table(Path("grades/grades.csv"))})

    return run


def change(old, new):
    Path("homework.py").write_bytes(Path("homework.py").read_bytes().replace(old, new))


@pytest.mark.parametrize("order", list(permutations(["first.zip", "late.zip", "mailed.ipynb"])))
def test_marks_stay_as_the_files_come_back(grade, no_sandbox, capsys, order):
    for source in order:
        assert grade(source) == MARKS
        said = capsys.readouterr().out
        assert "No mark changed." in said and ("grade their files again" in said) == (
            source != order[-1]
        )
    assert "Nearly." in feedback(Path("grades"), "b_2")


@needs_bubblewrap
def test_a_new_key_regrades_whom_it_can_and_names_the_rest(grade, capsys):
    change(b"0.78125", b"0.5")
    assert grade("first.zip") == MARKS | {"a_1": "8", "b_2": "6.5"}
    said = capsys.readouterr().out
    assert "d_4: d_LATE_4_9_hw.ipynb, from /term/late.zip" in said and "e_5: mailed.ipynb" in said


def test_a_file_that_comes_back_later_is_not_called_a_new_one(grade, no_sandbox, capsys):
    change(b"0.78125", b"0.5")
    grade("first.zip")
    assert capsys.readouterr().out.count("d_LATE_4_9_hw.ipynb") == 1
    assert "kept from version 1" in Path("grades/report.html").read_text(encoding="utf-8")
    grade("late.zip")
    assert "10 -> 8: d_LATE_4_9_hw.ipynb was graded by this version" in capsys.readouterr().out


def test_an_old_total_is_not_uploaded_against_a_new_maximum(grade, no_sandbox):
    change(b"points=4", b"points=6")
    assert grade("first.zip") == MARKS | {"a_1": "12", "d_4": "10?", "e_5": "10?"}
    assert [row["ID"] for row in table(Path("grades/canvas.csv"))][1:] == ["1", "2", "3"]


def test_an_edit_made_before_the_upgrade_is_kept(grade, no_sandbox):
    path = Path("grades/grades.csv")
    path.write_bytes(path.read_bytes().replace(b"a_1,graded,10,10,4", b"a_1,graded,10,10,1"))
    late = archive(Path("new.zip"), {"f_6_20_hw.ipynb": RIGHT})
    assert grade(late) == MARKS | {"a_1": "7", "f_6": "10"}


def test_a_total_of_version_1_still_outranks_later_lines(grade, no_sandbox):
    Path("grades/overrides.csv").write_text(
        "student,question,points\nb_2,total,5\nb_2,hw_penalty,4\n"
    )
    assert grade("late.zip")["b_2"] == "5"


def test_its_seed_is_never_replaced_by_a_new_one(grade, no_sandbox, capsys):
    assert main(["grade", "homework.py", "first.zip", "--out", "grades"]) == 2
    assert "--seed-file" in capsys.readouterr().err
    assert grade("first.zip") == grade("first.zip", options=()) == MARKS
    kept = store.Store(Path("grades"), "homework-1").options["seed"]
    assert kept == secret.seed("homework-1", Path("seed"))


def test_a_score_on_hidden_data_exposes_a_wrongly_guessed_seed(grade, no_sandbox, capsys):
    secret.seed("anything")  # The instructor has a secret of their own, too.
    change(b"    flawed=flawed_penalty,", b"    judge=lambda case, result: None,")
    change(b"points=4", b"points=3.5")  # Stands for what another split would give.
    for _ in range(2):
        assert main(["grade", "homework.py", "first.zip", "--out", "grades"]) == 2
        assert "another secret" in capsys.readouterr().err
    assert grade("first.zip")["a_1"] == grade("late.zip", options=())["a_1"] == "9.5"
