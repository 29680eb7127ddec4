"""What chapters display besides figures: source listings, tables, problems and quizzes."""

from lecture_lib.book.asking import quiz, show_problem
from lecture_lib.book.listings import source
from lecture_lib.book.tables import table

__all__ = ["quiz", "show_problem", "source", "table"]
