"""What the page can ask of its worker."""

import json
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.checks import Result, catalogue
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.site.runner.in_page import problem_requests, transfer
from lecture_lib.site.runner.in_page.answers import Refused, to_cell
from lecture_lib.site.runner.in_page.press import Run, Tell
from lecture_lib.site.runner.in_page.replay import Chapter
from lecture_lib.site.runner.in_page.sheet import Sheet

Json = dict[str, Any]


def serve(request: str, post: Callable[[str], object]) -> None:
    """Answer one request. Every message is JSON; the last has `reply` or `refused`."""

    def tell(message: Json) -> None:
        post(json.dumps(message))

    try:
        asked = json.loads(request)
        for_problems = problem_requests.ACTIONS.get(asked["action"])
        # What one press sets is not carried over to the next.
        with warnings.catch_warnings(), np.printoptions(), np.errstate():
            tell({"reply": for_problems(asked) if for_problems else answer(asked, tell)})
    except Refused as error:
        tell({"refused": str(error)})


def answer(request: Json, tell: Tell) -> Json:
    """Do the request's `action`: cell, prepare, read, restore, run or check."""
    action, run = request["action"], Run(tell, request.get("skip", ()))
    if action == "cell":
        Chapter(request["book"], request["answers"]).run(request["cell"], run)
        return {"failed": bool(run.errors)}
    checker = catalogue.checker(request["assignment"])
    assignment = checker.assignment
    if action == "prepare":
        return {}
    if action == "read":
        typed = request["answers"].items()
        return {id: to_cell(assignment.questions[id], text) for id, text in typed}
    if action == "restore":
        return transfer.restore(assignment, request["text"])
    sheet = Sheet(checker, request["answers"], request["cell"], run)
    if (question := assignment.questions.get(request["cell"])) is None:
        sheet.given()
    elif action == "run":
        sheet.try_out(question)
    else:
        verdict = _verdict(sheet.check(question))
        if not isinstance(question, FunctionQuestion):  # The page needs it to download offline.
            verdict["cell"] = to_cell(question, request["answers"].get(question.id, ""))
        return verdict | {"used": sorted(sheet.used)}
    return {"failed": bool(run.errors)}


def _verdict(result: Result) -> Json:
    reading = [sections.find(m.section) for m in result.mistakes if m.section]
    later = result.passed and not result.max_points  # Only its form could be checked.
    return {
        "passed": bool(result.passed) and not later,
        "later": later,
        "points": float(result.points),
        "message": result.message,
        "links": {str(s): s.link for s in reading if str(s) in result.message},
    }
