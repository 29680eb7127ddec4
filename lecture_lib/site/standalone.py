"""A page outside the book's theme, with its mathematics, code colours, figures and explorers."""

from html import escape

from lecture_lib.packing import LIBRARY

FOR_FIGURES = ("figures/figure.css", "explorers/explorer.css", "explorers/explorer.js")
_PAGE = """<!DOCTYPE html>
<html lang="en" data-theme="light">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{static}/pygments.css">
<script>window.MathJax = {{
  startup: {{ elements: [".math"] }},
  chtml: {{ matchFontHeight: false, scale: 1.1 }},
  options: {{ enableMenu: false }},
}};</script>
<script defer src="{static}/mathjax/tex-chtml.js"></script>
{assets}
</head>
<body>{body}</body>
</html>
"""


def document(title: str, body: str, static: str, *assets: str) -> str:
    """The page's HTML. `static` is the address of the site's _static; `assets` are written in."""

    def inline(name: str) -> str:
        tag = "style" if name.endswith(".css") else "script"
        return f"<{tag}>{(LIBRARY / name).read_text('utf-8')}</{tag}>"

    included = "\n".join(map(inline, (*FOR_FIGURES, *assets)))
    return _PAGE.format(title=escape(title), static=static, assets=included, body=body)
