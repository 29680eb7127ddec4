"""CPU time of `check` on every function question, for a right answer and for an unknown mistake.

The wrong answer is the solution with a spoiled result. It matches no known mistake and no one edit
mends it, so both searches run in vain.
Its error is put once in the penalty alone, and once everywhere; the slower counts.
"""

import ast
import statistics

import numpy as np
from timing import timed

from lecture_lib import check, questions
from lecture_lib.cells import running, statements
from lecture_lib.checks.audit import solved
from lecture_lib.checks.model import FunctionQuestion

REPEATS = 3


def milliseconds(id, answer):
    return 1000 * min(timed(check, id, answer)[0] for _ in range(REPEATS))


def spoil(result, lambda_, only_with_penalty):
    if only_with_penalty and not lambda_:
        return result
    if isinstance(result, tuple):
        return tuple(spoil(part, lambda_, only_with_penalty) for part in result)
    if isinstance(result, set):
        return sorted(result)[1:]
    return np.multiply(result, 1.7) + 0.3


def spoiled(scope, question, only_with_penalty):
    """Defined as in a notebook, where the search for one edit can read its source."""
    tree = ast.parse(question.solution)
    penalty = "lambda_" if "lambda_" in question.parameters else "1"
    last = next(node for node in tree.body if getattr(node, "name", "") == question.id).body[-1]
    rest = [ast.Name(penalty), ast.Constant(only_with_penalty)]
    last.value = ast.Call(ast.Name("spoil"), [last.value, *rest], [])
    scope = {**scope, "spoil": spoil}
    for step in statements.steps([(f"{question.id} {only_with_penalty}", ast.unparse(tree))]):
        running.execute(step, scope)
    return scope[question.id]


def main():
    print(
        "| Assignment | Functions | Right: median | slowest | Unknown mistake: median | slowest |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name in questions.names():
        assignment = questions.load(name)
        scope, right, wrong = solved(assignment), [], []
        for id, question in assignment.questions.items():
            if isinstance(question, FunctionQuestion):
                right.append(milliseconds(id, scope[id]))
                answers = [spoiled(scope, question, only) for only in (False, True)]
                assert not any(check(id, answer).passed for answer in answers), id
                wrong.append(max(milliseconds(id, answer) for answer in answers))
        cells = [f"{f(times):.0f} ms" for times in (right, wrong) for f in (statistics.median, max)]
        print(f"| {name} | {len(right)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
