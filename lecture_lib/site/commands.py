"""The commands that build, serve, print and copy the book."""

import argparse
from pathlib import Path
from typing import Any


def add_commands(subparsers: Any) -> None:
    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return subparsers.add_parser(name, help=summary, description=summary)

    build = command("build", "Build the site into _build/html; a warning or failing cell stops it.")
    build.set_defaults(run=_build)
    serve = command("serve", "Build the site, serve it here, and reload it after each edit.")
    serve.add_argument("--port", type=int, help="the port (default: 8000, or else a free one)")
    serve.set_defaults(run=_serve)
    pdf = command("pdf", "Build the site, and print the whole book to a PDF with Chromium.")
    pdf.add_argument("--out", type=Path, metavar="FILE", help="the PDF (default: _build/book.pdf)")
    pdf.set_defaults(run=_pdf)
    for parser in build, serve, pdf:
        parser.add_argument(
            "course",
            nargs="?",
            type=Path,
            default=Path(),
            help="the course's folder (default: this one)",
        )
    slides = command("slides", "Write the decks in slides/ again, without building the book.")
    slides.add_argument("decks", nargs="*", help="such as 3 or lecture (default: all)")
    slides.add_argument(
        "--check", action="store_true", help="report what is hard to read, and save each slide"
    )
    slides.add_argument("--pdf", action="store_true", help="print a handout of each deck")
    slides.set_defaults(run=_slides)
    new = command("new", "Write a copy of the whole course, to build and adapt.")
    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    new.set_defaults(run=_new)


def _new(arguments: argparse.Namespace) -> None:
    from lecture_lib.site.copying import copy_course

    copy_course(arguments.folder)
    print(f"The course is in {arguments.folder}. Go there and run `lecture serve`.")


def _build(arguments: argparse.Namespace) -> None:
    from lecture_lib.site.building import build

    print(f"The site is in {build(arguments.course)}")


def _pdf(arguments: argparse.Namespace) -> None:
    from lecture_lib.site.pdf.printing import make_pdf

    print(f"The PDF is {make_pdf(arguments.course, arguments.out)}")


def _slides(arguments: argparse.Namespace) -> None:
    from lecture_lib.site.building import run_in

    call = f"main({arguments.decks!r}, {arguments.check}, {arguments.pdf})"
    if run_in(Path(), f"from lecture_lib.site.slides.decks_only import main; {call}"):
        raise ValueError("the slides need a change; the lines above say which")


def _serve(arguments: argparse.Namespace) -> None:
    from lecture_lib.site.serving import serve

    serve(arguments.course, arguments.port)
