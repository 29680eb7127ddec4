"""Each question has a file, each mistake one definition, and stored assignments still load."""

import ast
from collections import defaultdict

import pytest

from lecture_lib import questions
from lecture_lib.checks.audit import audit
from lecture_lib.packing import LIBRARY


def test_a_mistake_is_defined_in_one_file():
    files = defaultdict(set)
    for path in [*LIBRARY.glob("questions/**/*.py"), *LIBRARY.glob("checks/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("Mistake"), [ast.Constant(key), *_]):
                    files[key].add(str(path.relative_to(LIBRARY)))
    assert "bias-penalized" in files
    repeated = {key: paths for key, paths in files.items() if len(paths) > 1}
    assert not repeated, "Define these in questions/mistakes/common.py, and use `.worded`."


@pytest.mark.parametrize("name", questions.names())
def test_the_files_of_an_assignment_are_its_questions_in_order(name):
    files = sorted((LIBRARY / "questions" / name.replace("-", "_")).glob("q*.py"))
    ids = [path.stem.partition("_")[2] for path in files]
    assert ids == list(questions.load(name).questions) or not files


STORED = '''
from lecture_lib.checks.authoring import Assignment
from lecture_lib.questions.mistakes import (
    bundles, contest, cost, gradient, held_out, inputs, logistic, normal, pairs, prediction, rare,
    sparse, standardizing,
)
from lecture_lib.questions.mistakes.bundles import tables

assignment = Assignment("stored", "Stored", "One question.")

@assignment.function(
    title="Parts", points=1, section="10.2", text="Split the error.", hints=("One.", "Two."),
    inputs=tables, flawed=bundles.parts, returns=("bias", "variance"),
)
def parts(F, truth):
    """Return the squared bias and the variance."""
    return ((F.mean(0) - truth) ** 2).mean(), F.var(0).mean()
'''


def test_a_private_assignment_can_import_every_family(tmp_path):
    (tmp_path / "stored.py").write_text(STORED)
    assert audit(questions.load(tmp_path / "stored.py"), seeds=1) == []
