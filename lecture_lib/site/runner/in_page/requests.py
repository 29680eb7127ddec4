"""What the page can ask of its worker."""

import json
from collections.abc import Callable
from typing import Any

from lecture_lib import sections
from lecture_lib.checks import catalogue
from lecture_lib.site.runner.in_page import transfer
from lecture_lib.site.runner.in_page.answers import Refused
from lecture_lib.site.runner.in_page.running import Run, Tell

Json = dict[str, Any]


def serve(request: str, post: Callable[[str], object]) -> None:
    """Answer one request. Every message is JSON; the last has `reply` or `refused`."""

    def tell(message: Json) -> None:
        post(json.dumps(message))

    try:
        tell({"reply": answer(json.loads(request), tell)})
    except Refused as error:
        tell({"refused": str(error)})


def answer(request: Json, tell: Tell) -> Json:
    """Do the request's `action`: code, prepare, export, restore, run or check."""
    action, run = request["action"], Run(tell, request.get("skip", ()))
    if action == "code":
        run.code(request["source"])
        return {"failed": bool(run.errors)}
    assignment = catalogue.load(request["assignment"])
    if action == "prepare":
        return {}
    if action == "export":
        return {"text": transfer.export(assignment, request["answers"], request["student"])}
    if action == "restore":
        return transfer.restore(assignment, request["text"])
    run.cell(assignment, request["answers"], request["cell"])
    question = assignment.questions.get(request["cell"])
    if action == "run" or question is None:
        if question:
            run.try_out(question)
        return {"failed": bool(run.errors)}
    result = run.check(question)
    reading = [sections.find(str(m.section)) for m in result.mistakes if m.key != "unanswered"]
    return {
        "passed": bool(result.passed),
        "points": float(result.points),
        "message": result.message,
        "links": {str(section): section.link for section in reading},
        "used": run.used,
    }
