"""Numbers, choices and formulas, for assignments, problems and quizzes alike."""
