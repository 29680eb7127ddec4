"""CPU time of `check` on every function question, for a right answer and for an unknown mistake.

The wrong answer matches no known mistake, so the whole search for combinations runs in vain.
Its error is put once in the penalty alone, and once everywhere; the slower counts.
"""

import statistics

import numpy as np
from timing import timed

from lecture_lib import check, questions
from lecture_lib.checks.audit import solved
from lecture_lib.checks.model import FunctionQuestion

REPEATS = 3


def milliseconds(id, answer):
    return 1000 * min(timed(check, id, answer)[0] for _ in range(REPEATS))


def spoiled(scope, id, parameters, only_with_penalty):
    def spoil(result):
        if isinstance(result, tuple):
            return tuple(map(spoil, result))
        if isinstance(result, set):
            return sorted(result)[1:]
        return np.multiply(result, 1.01) + 0.01

    names = ", ".join(parameters)
    spare = " if lambda_ else solution({0})" * (only_with_penalty and "lambda_" in parameters)
    source = ("lambda {0}: spoil(solution({0}))" + spare).format(names)
    return eval(source, {**scope, "spoil": spoil, "solution": scope[id]})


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
                answers = [spoiled(scope, id, question.parameters, only) for only in (0, 1)]
                wrong.append(max(milliseconds(id, answer) for answer in answers))
        cells = [f"{f(times):.0f} ms" for times in (right, wrong) for f in (statistics.median, max)]
        print(f"| {name} | {len(right)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
