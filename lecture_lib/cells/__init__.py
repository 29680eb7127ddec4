"""Reading, splitting and running a student's cells, for the page and the grader alike.

`notebooks` reads a file, `statements` splits a cell into steps, `flow` finds the steps that a name
depends on, `running` runs them, and `versions` keeps each answer as its `check` saw it.
"""
