"""Throughput of `lecture grade`, with confinement on, against nbgrader on the same notebooks.

    python benchmarks/grading.py --nbgrader VENV/bin/nbgrader --compare 30 --alone 300

nbgrader brings JupyterLab extensions, so it is best kept in an environment of its own, with numpy,
matplotlib and ipywidgets. It grades one notebook at a time; here it gets a process for each core.
Every notebook has a plot of the student's own, and about a fifth of the answers are wrong.
"""

import argparse
import compileall
import contextlib
import csv
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

from lecture_lib import questions, sections
from lecture_lib.grading import files, sample, workers
from lecture_lib.packing import LIBRARY

PLOT = """import matplotlib.pyplot as plt

steps = np.arange(200)
for factor in (0.9, 0.97, 0.99):
    plt.plot(steps, factor**steps, label=f"shrink factor {factor}")
plt.xlabel("step"), plt.ylabel("weight"), plt.legend()
plt.show()"""


def notebook(assignment, number, demonstration):
    """A filled-in handout whose checks are nbgrader's test cells as well."""
    filled = nbformat.from_dict(sample.filled_in(assignment, number, care=0.8))
    if not demonstration:
        filled.cells = [cell for cell in filled.cells if "if ready(" not in cell.source]
    filled.cells.append(nbformat.v4.new_code_cell(PLOT))
    for cell in filled.cells:
        for id_, question in assignment.questions.items():
            if cell.source.startswith(f'check("{id_}"'):
                cell.source = f'assert check("{id_}", {id_}).passed'
                cell.metadata["nbgrader"] = {
                    **{"grade": True, "solution": False, "locked": True, "task": False},
                    **{"grade_id": id_, "points": question.points, "schema_version": 3},
                }
    return filled


def timed(commands):
    """Wall and CPU seconds until all have ended, and the peak memory of all together, in MB."""
    start, waited, cpu, together = time.perf_counter(), sum(os.times()[2:4]), 0, 0
    processes = [psutil.Popen(words, stdout=subprocess.DEVNULL, **more) for words, more in commands]
    while running := psutil.wait_procs(processes, timeout=0.1)[1]:
        with contextlib.suppress(psutil.Error):
            tree = [p for parent in running for p in (parent, *parent.children(recursive=True))]
            together = max(together, sum(process.memory_info().rss for process in tree) / 2**20)
            # A sandbox is killed, so its time never reaches this process's own account.
            cpu = max(cpu, sum(sum(process.cpu_times()[:4]) for process in tree))
    return time.perf_counter() - start, max(cpu, sum(os.times()[2:4]) - waited), together


def ours(folder, assignment, size, demonstration):
    (folder / "in").mkdir()
    for number in range(size):
        nbformat.write(notebook(assignment, number, demonstration), folder / f"in/{number}.ipynb")
    (folder / "seed").write_text("a seed for the benchmark")
    lecture = shutil.which("lecture", path=Path(sys.executable).parent)
    words = [lecture, "grade", assignment.name, "in", "--out", "out", "--seed-file", "seed"]
    first, again = (timed([(words, {"cwd": folder})]) for _ in range(2))
    with (folder / "out/grades.csv").open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    # nbgrader's tests pass or fail, so partial credit is left out of the comparison.
    points = {id_: question.points for id_, question in assignment.questions.items()}
    totals = {
        row["file"][:-6]: sum(full for id_, full in points.items() if float(row[id_]) == full)
        for row in rows
    }
    return first, again, totals


def theirs(folder, assignment, size, demonstration, nbgrader):
    # Compiled, as an installed package would be.
    compileall.compile_dir(shutil.copytree(LIBRARY, folder / "site/lecture_lib"), quiet=2)
    for name, content in sections.outline().items():
        files.write(folder / "site" / name, content)
    environment = os.environ | {
        "PATH": f"{nbgrader.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(folder / "site"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    courses = [folder / f"course{k}" for k in range(min(workers.cores(), size))]
    commands = []
    for k, course in enumerate(courses):
        options = {"cwd": course, "env": environment, "stderr": subprocess.DEVNULL}
        (course / "source/hw").mkdir(parents=True)
        nbformat.write(notebook(assignment, 0, demonstration), course / "source/hw/hw.ipynb")
        subprocess.run([nbgrader, "generate_assignment", "hw"], check=True, **options)
        for number in range(k, size, len(courses)):
            (course / f"submitted/{number}/hw").mkdir(parents=True)
            shutil.copy(folder / f"in/{number}.ipynb", course / f"submitted/{number}/hw/hw.ipynb")
        commands.append(([nbgrader, "autograde", "hw"], options))
    measured, totals = timed(commands), {}
    query = """select student_id, sum(auto_score) from grade
        join submitted_notebook n on n.id = grade.notebook_id
        join submitted_assignment a on a.id = n.assignment_id group by student_id"""
    for course in courses:
        with contextlib.closing(sqlite3.connect(course / "gradebook.db")) as database:
            totals.update(database.execute(query))
    return measured, totals


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--nbgrader", type=Path, default=shutil.which("nbgrader"))
    parser.add_argument("--compare", type=int, nargs="*", default=[30], metavar="SIZE")
    parser.add_argument("--alone", type=int, nargs="*", default=[], metavar="SIZE")
    parser.add_argument("--assignment", default="regularized-linear")
    arguments = parser.parse_args()
    assignment = questions.load(arguments.assignment)
    if arguments.compare and not arguments.nbgrader:
        parser.error("nbgrader was not found; give its path, or --compare with no size")
    # `lecture grade` skips the ungraded real-data step, so the later rows take it from both.
    runs = [(size, True, True) for size in arguments.compare[:1]]
    runs += [(size, False, True) for size in arguments.compare]
    runs += [(size, True, False) for size in arguments.alone]
    print(f"{assignment.name}, {workers.cores()} cores. Times are wall / CPU.\n")
    print(
        "| Submissions | Real-data step | Ours (s) | nbgrader (s) | Ratio | Same marks "
        "| Unchanged rerun (s) | Share of the first | Our memory (MB) |\n" + "|---" * 9 + "|"
    )
    for size, demonstration, compare in runs:
        with tempfile.TemporaryDirectory() as name:
            task = Path(name), assignment, size, demonstration
            first, again, totals = ours(*task)
            peer = ["", "", ""]
            if compare:
                slow, expected = theirs(*task, arguments.nbgrader.absolute())
                same = sum(totals[student] == expected.get(student) for student in totals)
                peer = [both(slow), both(slow, first, "{:.1f}x"), f"{same} of {size}"]
        step = "kept" if demonstration else "removed"
        rerun = [both(again), both(again, first, "{:.1%}")]
        cells = [str(size), step, both(first), *peer, *rerun, f"{first[2]:.0f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


def both(times, divisors=(1, 1), form="{:.1f}"):
    """The wall time and the CPU time."""
    return " / ".join(form.format(times[k] / divisors[k]) for k in range(2))


if __name__ == "__main__":
    main()
