"""A student's process: run the notebook, then run its answers on the inputs that arrive.

The student's code can change anything here, so nothing here is trusted and nothing here decides.
"""

import json
import os

from lecture_lib.checks.observe import observe
from lecture_lib.grading.sandbox.inside import doubts
from lecture_lib.grading.sandbox.inside.notebook import Json, Notebook
from lecture_lib.grading.sandbox.inside.shell import Shell


def serve(shell: Shell, source: int, sink: int) -> None:
    """Answer the grader on these two pipes. Whatever the student prints is discarded."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    requests, replies, own = os.fdopen(source, "rb"), os.fdopen(sink, "wb"), os.getpid()

    def send(message: Json) -> None:
        if os.getpid() != own:  # The notebook forked.
            os._exit(0)
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    send({"started": True})
    job = json.loads(requests.readline())
    notebook = Notebook(shell, job["helpers"])
    for event in notebook.run(job["cells"], job["ids"], job["skip"]):
        send(event)
    versions = {id_: notebook.versions(id_) for id_ in job["ids"]}
    counts = {id_: len(found) for id_, found in versions.items()}
    send({"versions": counts, "doubts": doubts.find(notebook.steps, notebook.failed, job["ids"])})
    for line in requests:
        request = json.loads(line)
        answer, variables = versions[request["job"]["id"]][request["version"]]
        shell.user_ns.clear()
        shell.user_ns.update(variables)
        send(observe(answer, request["job"]))
    os._exit(0)
