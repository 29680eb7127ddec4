"""A cold build, rebuilds after an edit, and the other commands, on a copy of the course."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

LECTURE = Path(sys.executable).with_name("lecture")


def timed(label, *arguments):
    start = time.perf_counter()
    subprocess.run([LECTURE, *arguments], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    print(f"| {label} | {seconds:.2f} |", flush=True)


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


if __name__ == "__main__":
    print("| Command | Seconds |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        timed("`lecture --help`", "--help")
        timed("`lecture new`", "new", folder)
        exam = ["--chapters", "3-5", "--seed", "5", "--out", Path(folder, "exam")]
        timed("`lecture exam --chapters 3-5`", "exam", *exam)
        timed("`lecture build`, cold", "build", folder)
        timed("again, with no change", "build", folder)
        chapters = Path(folder, "chapters")
        append(chapters / "03-l2-cost.md", "\nOne more sentence.\n")
        timed("after an edit to chapter 3's prose", "build", folder)
        for name in "03-l2-cost", "14-house-prices":
            append(chapters / f"{name}.md", "\n```{code-cell} ipython3\n1 + 1\n```\n")
            timed(f"after an edit to chapter {int(name[:2])}'s code", "build", folder)
        timed("`lecture pdf`, on the built site", "pdf", folder, "--out", Path(folder, "book.pdf"))
