"""Problems that draw their own numbers, and quizzes. docs/problems.md is the guide."""
