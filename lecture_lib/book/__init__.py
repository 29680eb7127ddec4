"""What chapters display besides figures: source listings, tables, problems and quizzes."""

import sys

from lecture_lib.book.listings import source
from lecture_lib.book.tables import table

if sys.platform == "emscripten":  # A live cell may import these two, but it cannot show them.

    def quiz(name: str) -> None:
        raise ModuleNotFoundError("No module named 'IPython'")

    show_problem = quiz
else:
    from lecture_lib.book.asking import quiz, show_problem

__all__ = ["quiz", "show_problem", "source", "table"]
