"""Reading, splitting and running a student's cells, for the page and the grader alike."""
