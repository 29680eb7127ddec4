"""The only part of the grader that shares a process with a student's code."""
