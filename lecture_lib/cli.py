"""The `lecture` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from lecture_lib.grading import commands as grading
from lecture_lib.handouts import commands as assignments
from lecture_lib.site import commands as site


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows code page lacks most scripts.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="lecture", description="Build, serve and grade the course on regularization."
    )
    parser.add_argument("--version", action="version", version=version("lecture-lib"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (site, assignments, grading):
        group.add_commands(subparsers)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"lecture: {error}", file=sys.stderr)
    except ModuleNotFoundError as error:
        print(
            f"lecture: this command needs {error.name}, which a student's install leaves out; "
            'in the course\'s folder, run: pip install ".[book]"',
            file=sys.stderr,
        )
    except KeyboardInterrupt:
        return 130
    return 2
