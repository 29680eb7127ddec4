"""Exercises in the page. docs/in-page-exercises.md is the guide.

`book_pages` adds them to the book, `browser/` holds the page's scripts, and
`in_page/` is the Python that runs in the reader's browser.
"""
