"""Small tables of computed numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Table:
    """Text under a `header`. The columns that hold `words` are set to the left."""

    header: list[str]
    rows: list[list[str]]
    words: list[bool]

    @property
    def data(self) -> str:
        """The table as HTML."""
        body = "".join(self._line("td", row) for row in self.rows)
        return (
            '<div class="numbers mathjax_ignore" style="overflow-x:auto" tabindex="0"><table>'
            f"<thead>{self._line('th', self.header)}</thead><tbody>{body}</tbody></table></div>"
        )

    def _line(self, tag: str, texts: list[str]) -> str:
        joined = "".join(
            f'<{tag} style="text-align:{"left" if left else "right"}">{escape(text)}</{tag}>'
            for text, left in zip(texts, self.words, strict=True)
        )
        return f"<tr>{joined}</tr>"

    def _repr_html_(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return "\n".join("\t".join(row) for row in [self.header, *self.rows])


def table(
    header: Sequence[str], rows: Iterable[Iterable[object]], formats: Sequence[str] | None = None
) -> Table:
    """A table with one format specification a column, such as ".3f"; text is shown as it is."""
    formats = formats or [""] * len(header)
    cells = [list(row) for row in rows]
    if any(len(row) != len(header) for row in [formats, *cells]):
        raise ValueError(f"header has {len(header)} columns; give formats and each row as many")
    words = [all(isinstance(row[j], str) for row in cells) for j in range(len(header))]
    return Table([*map(str, header)], [list(map(_text, row, formats)) for row in cells], words)


def _text(value: object, specification: str) -> str:
    if isinstance(value, str):
        return value
    text = format(value, specification or (".4g" if isinstance(value, float) else ""))
    return text.replace("-", "−")
