"""Exercises in the page. docs/in-page-exercises.md is the guide.

`part` is the Sphinx part, `browser/` holds the page's scripts, and
`in_page/` is the Python that runs in the reader's browser.
"""
