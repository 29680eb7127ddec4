"""`lecture handouts`."""

import argparse
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    summary = "Write the assignments' notebooks from their sources."
    parser = subparsers.add_parser("handouts", help=summary, description=summary)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the assignments (default: all)")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("exercises"),
        help="the folder to write (default: exercises)",
    )
    parser.add_argument("--solutions", type=Path, metavar="DIR", help="also write solutions here")
    parser.set_defaults(run=_handouts)


def _handouts(arguments: argparse.Namespace) -> None:
    from lecture_lib.checks import catalogue
    from lecture_lib.handouts.notebooks import handout, solutions, write

    if unknown := [name for name in arguments.names if name not in catalogue.names()]:
        raise ValueError(f"{unknown[0]} is not one of: {', '.join(catalogue.names())}")
    for name in arguments.names or catalogue.names():
        assignment = catalogue.load(name)
        print(write(handout(assignment), arguments.out / f"{name}.ipynb"))
        if arguments.solutions:
            print(write(solutions(assignment), arguments.solutions / f"{name}-solutions.ipynb"))
