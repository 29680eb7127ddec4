"""The course's own assignments, the sample class, and agreement with a real kernel."""

import nbformat
import pytest
from classroom import HOMEWORK, all_when_slow, folder, grade, needs_bubblewrap, table
from nbclient import NotebookClient

from lecture_lib import questions
from lecture_lib.cli import main
from lecture_lib.grading import sample
from lecture_lib.handouts import dumps, fill, handout, solutions

pytestmark = needs_bubblewrap


def saved(notebook):
    return dumps(notebook).encode()


@pytest.mark.parametrize("name", questions.names())
def test_solutions_earn_full_marks_and_handouts_none(tmp_path, name):
    assignment = questions.load(name)
    other = questions.load(next((n for n in questions.names() if n != name), HOMEWORK))
    contents = {
        "a_1_1_hw.ipynb": saved(solutions(assignment)),
        "b_2_2_hw.ipynb": saved(handout(assignment)),
        "c_3_3_hw.ipynb": saved(solutions(other)),
    }
    source = folder(tmp_path / "in", contents)
    rows = grade(source, tmp_path / "out", "--jobs", 1, "--no-written", assignment=name)
    assert float(rows["a_1"]["total"]) == assignment.points
    assert rows["a_1"]["note"] == "This is the solutions notebook."
    assert (rows["b_2"]["status"], rows["b_2"]["total"], rows["b_2"]["note"]) == ("graded", "0", "")
    assert rows["c_3"]["status"] == "review" and other.name in rows["c_3"]["note"]


@pytest.mark.parametrize("name", all_when_slow("regularized-linear"))
def test_marks_equal_those_of_check_in_a_real_kernel(tmp_path, name):
    assignment = questions.load(name)
    notebook = nbformat.from_dict(sample.filled_in(assignment, 4, care=0.6))
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%matplotlib inline\n!echo hello"))
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.source.startswith("def "):
            cell.source = f"%%time\n{cell.source}"
    code = f"print(*(r.passed for r in summary({name!r}, globals()).results))"
    notebook.cells.append(nbformat.v4.new_code_cell(code))
    NotebookClient(notebook, coalesce_streams=True).execute(cwd=tmp_path)
    passed = [word == "True" for word in notebook.cells[-1].outputs[0].text.split()]
    source = folder(tmp_path / "in", {"hw.ipynb": saved(notebook)})
    (row,) = grade(source, tmp_path / "out", assignment=name).values()
    assert [float(row[id_]) == q.points for id_, q in assignment.questions.items()] == passed
    assert any(passed)


@pytest.mark.parametrize(
    "platform",
    ["moodle", *(pytest.param(p, marks=pytest.mark.slow) for p in ("canvas", "blackboard"))],
)
def test_the_sample_class_is_as_the_guide_says(tmp_path, platform):
    name, out = "regularized-linear", tmp_path / "grades"
    assert main(["sample-class", name, "--out", str(tmp_path), "--platform", platform]) == 0
    rows = grade(
        tmp_path / "submissions.zip", out, "--roster", tmp_path / "roster.csv", assignment=name
    )
    by_name = {row["name"]: row for row in rows.values()}
    assert len(rows) == 23
    assert {n for n, row in by_name.items() if row["status"] == "review"} == {
        "Student 09",
        "Student 11",
    }
    assert by_name["Student 05"]["total"] == by_name["Student 05"]["max"]
    assert float(by_name["Student 13"]["total"]) > 0
    assert [row["problem"] for row in table(out / "roster-check.csv")] == ["missing", "unmatched"]
    if platform == "moodle":
        assert {r["Full name"]: r["Grade"] for r in table(out / "moodle.csv")}["학생 10"] == "100"


def test_the_capstone_gives_partial_marks_and_withholds_its_labels(tmp_path):
    assignment = questions.load("capstone")
    baseline = """def concrete_strength(X, y, mixes, X_new):
    A, B = (np.column_stack([T[:, :7], np.log(T[:, 7])]) for T in (X, X_new))
    scaler = features.Standardizer().fit(A)
    return linear.predict(scaler.transform(B), *linear.fit(scaler.transform(A), y, lambda_=1))"""
    lookup = """known = {row.tobytes(): fat for row, fat in zip(*datasets.meats())}
def meat_fat(X, y, X_new):
    return [known[row.tobytes()] for row in X_new]"""
    notebook = fill(assignment, {"concrete_strength": baseline, "meat_fat": lookup}, "1")
    source = folder(tmp_path / "in", {"hw.ipynb": saved(notebook)})
    row = grade(source, tmp_path / "out", assignment="capstone")["1"]
    assert float(row["concrete_strength"]) == assignment.questions["concrete_strength"].points / 2
    assert (row["meat_fat"], row["status"]) == ("", "review") and "meats" in row["note"]
