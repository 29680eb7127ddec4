"""What chapters display besides figures: source listings, tables, problems and quizzes."""

import sys

from lecture_lib.book.listings import source
from lecture_lib.book.tables import table

if sys.platform != "emscripten":  # The reader's browser has neither IPython nor matplotlib.
    from lecture_lib.book.asking import quiz, show_problem

__all__ = ["quiz", "show_problem", "source", "table"]
