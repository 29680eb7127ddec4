"""Grading a class. `term.run` is one run of `lecture grade`, and the place to start reading.

In the order of a run:

    downloads  store                 the files that were given, and the folder's memory of them
    contents  grouping  attempts     what each file holds, and which were handed in together
    marking_pages  retyped           marks given in a page or in grades.csv go to overrides.csv
    overrides  students  lookup      the instructor's lines; whose each attempt and line is
    counting  batch                  which attempt counts; running it, unless that has been done
    workers  marking  sandbox/       one notebook, confined; with `loans` and `uncredited`
    grades  stale_marks  remarks     the marks, and why a person should look
    outputs  report  platforms/      the pages, and the sheets to upload
    changes                          what has changed since the last run
"""
