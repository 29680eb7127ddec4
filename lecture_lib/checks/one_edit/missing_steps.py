"""Steps that students often leave out of an expression, each with advice."""

import ast
from collections.abc import Iterator


def omissions(
    node: ast.AST, parent: ast.AST, names: list[str], unused: list[str]
) -> Iterator[tuple[int, str, str]]:
    """(rank, advice, source) for the expression with one more step."""
    is_name = isinstance(node, ast.Name) and node.id in names
    if not is_name and not isinstance(node, ast.BinOp | ast.Call | ast.Subscript):
        return
    # A larger count can repair a loop by chance, and that says nothing about the mistake.
    if isinstance(parent, ast.Call) and getattr(parent.func, "id", "") in ("range", "len"):
        return
    text = ast.unparse(node)
    shown = f"`{text}`" if len(text) < 40 else "this line"
    is_value = isinstance(
        parent, ast.Assign | ast.AugAssign | ast.Return | ast.Tuple | ast.Call | ast.keyword
    )
    is_compared = isinstance(parent, ast.Compare)
    if is_value or is_compared:
        yield 4, f"What should happen here when {shown} is negative?", f"abs({text})"
        yield 4 + is_value, f"Is a minus sign missing from {shown}?", f"-({text})"
    if isinstance(parent, ast.Assign):
        # Before the powers, since they too make floats of an array of zeros.
        yield 3, f"{shown} is not an array of floats. It must be one.", f"np.asarray({text}, float)"
    if isinstance(parent, ast.Assign | ast.Call | ast.BinOp):
        advice = f"Print the shape of {shown}. Must it be flat, or a column?"
        yield from ((5, advice, f"({text}).reshape({shape})") for shape in ("-1, 1", "-1"))
    if is_value:
        yield 5, f"Is a square missing from {shown}?", f"({text}) ** 2"
        yield 5, f"Is a square root missing from {shown}?", f"({text}) ** 0.5"
    if is_name and isinstance(parent, ast.Subscript | ast.Tuple):
        yield 3, f"{shown} selects the opposite of what you need here.", f"~{text}"
    if is_name and isinstance(parent, ast.Assign):
        yield 2, f"This gives {shown} a second name, and does not copy it.", f"{text}.copy()"
    if is_name and isinstance(parent, ast.Call):
        yield 4, f"{shown} holds repeats, or is not in rising order.", f"np.unique({text})"
    for name in names:
        if is_name and len(text) == 1 and name.endswith("s"):
            yield (
                4,
                f"{shown} is a position. You need the value at that position.",
                f"{name}[{text}]",
            )
        if is_name and name in ("i", "j", "r") and name != text:
            yield 5, f"Do you need all of {shown} here, or one entry or row?", f"{text}[{name}]"
        is_likely = name in unused or name in ("m", "b")
        advice = f"`{name}` is missing from {shown}."
        if is_likely and (is_value or name in unused):
            rank = 4 + (name not in unused)
            yield from ((rank, advice, f"({text}) {op} {name}") for op in "+-*/")
        elif isinstance(parent, ast.BinOp) and name != text:
            yield 7, f"Does {shown} lack a factor?", f"({text}) * {name}"
