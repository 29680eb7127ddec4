"""`python -m lecture_lib` is the `lecture` command of the package in the current folder."""

from lecture_lib.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
