"""Every live cell, run in the browser, against what the build printed."""

import json
import re
import subprocess
import sys
from math import isclose

import pytest
from runner_tools import open_chapter, run_cell

from lecture_lib.packing import COURSE

SAMPLE = "03-l2-cost"
CHAPTERS = [
    pytest.param(path.stem, marks=[pytest.mark.slow] * (path.stem != SAMPLE))
    for path in sorted(COURSE.glob("chapters/*.md"))
]
NUMBER = re.compile(r"(-?\d+\.?\d*(?:e[-+]?\d+)?)")
# A solution has no built output. This prints it, with none of the page's machinery.
RUN_ALL = """
import ast, contextlib, io, json, sys
names, printed = {}, {}
for cell in json.load(sys.stdin):
    if not cell["source"].rpartition("\\n")[2].startswith(("explorers.", "show_problem(", "quiz(")):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            *first, last = ast.parse(cell["source"]).body
            exec(compile(ast.Module(first, []), "", "exec"), names)
            mode = (ast.Interactive([last]), "", "single")  # As Jupyter shows the last value.
            whole = (ast.Module([last], []), "", "exec")
            exec(compile(*(mode if isinstance(last, ast.Expr) else whole)), names)
        printed[cell["id"]] = out.getvalue()
print(json.dumps(printed))
"""
TEXT = """(node) => [...node.querySelectorAll("th, td")].forEach((cell) => cell.append(" "))
    ?? node.textContent"""


def agree(live, built, timed=False):
    """The same words, and the same numbers but for rounding errors and times."""
    ours, theirs = (NUMBER.split(text.replace("−", "-")) for text in (live, built))
    words = [["".join(part.split()) for part in parts[::2]] for parts in (ours, theirs)]
    pairs = zip(map(float, ours[1::2]), map(float, theirs[1::2]), strict=False)
    close = all(isclose(a, b, rel_tol=1e-6, abs_tol=1e-9) for a, b in pairs)
    return words[0] == words[1] and (timed or close)


def test_the_comparison_can_fail():
    assert agree("w = [ 1.5 −2e-16]", "w = [1.5 0.]") and agree("3 ms", "40 ms", timed=True)
    assert not agree("w = 1.51", "w = 1.52") and not agree("", "1") and not agree("a", "b", True)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_cell_gives_its_built_output(site, page, chapter):
    open_chapter(site, page, chapter)
    cells = json.loads(page.locator("#runner-settings").text_content())["cells"]
    command = [sys.executable, "-c", RUN_ALL]
    native = subprocess.check_output(command, input=json.dumps(cells), text=True)
    printed, differing = json.loads(native), []
    page.evaluate("""document.querySelectorAll("details").forEach((fold) => (fold.open = true));
        document.querySelectorAll(".copybtn").forEach((button) => button.remove())""")
    boxes = page.locator(".runner[data-cell]").all()
    assert boxes
    for box in reversed(boxes):  # So that none can lean on an earlier press.
        (cell,) = (cell for cell in cells if cell["id"] == box.get_attribute("data-cell"))
        outputs = page.locator(f"#cell-{cell['id']} > .cell_output").all()
        built = outputs[0].evaluate(TEXT) if outputs else printed[cell["id"]]
        status, output = run_cell(box)
        live = output.evaluate(TEXT)
        sources = cell["source"] + "".join(cells[k]["source"] for k in cell["needs"])
        # Chapter 8 measures rounding errors, which depend on the computer as times do.
        timed = re.search(r"timeit|perf_counter|correct_digits|linalg\.cond", sources)
        if not (status.startswith("Done") and agree(live, built, timed)):
            differing.append(f"{cell['source']}\n--- live: {status}\n{live}\n--- built:\n{built}")
    assert not differing, "\n\n".join(differing)
