"""Steps that students often leave out of an expression, each with advice."""

import ast
from collections.abc import Iterator


def omissions(
    node: ast.expr, parent: ast.AST, names: list[str], unused: list[str]
) -> Iterator[tuple[int, str, str]]:
    """(rank, advice, source) for the expression with one more step, as `rewrites` gives them."""
    if not isinstance(node, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
        return
    if isinstance(node, ast.Name) and node.id not in names:
        return
    text = ast.unparse(node)
    shown = f"`{text}`" if len(text) < 40 else "this line"
    is_whole = isinstance(parent, ast.Assign | ast.AugAssign | ast.Return | ast.Tuple)
    is_argument = isinstance(parent, ast.Call | ast.keyword)
    forms: list[tuple[int, str, str]] = []
    if isinstance(parent, ast.Compare) or is_argument or is_whole:
        forms += [(4, f"The sign of {shown} should not matter here, but it does.", "abs({})")]
    if isinstance(node, ast.Name) and isinstance(parent, ast.Subscript | ast.Tuple):
        forms += [(3, f"{shown} selects the opposite of what you need here.", "~{}")]
    if isinstance(node, ast.Name) and isinstance(parent, ast.Assign):
        forms += [(2, f"This gives {shown} a second name, and does not copy it.", "{}.copy()")]
    if isinstance(node, ast.Name) and is_argument:
        forms += [(4, f"{shown} still holds its repeats.", "np.unique({})")]
    if isinstance(node, ast.Name) and (is_argument or isinstance(parent, ast.BinOp)):
        advice = f"{shown} is a position. You need the value at that position."
        forms += [(4, advice, f"{other}[{{}}]") for other in names if other.endswith("s")]
    if is_whole or is_argument:
        forms += [
            (5, f"A square is missing from {shown}.", "({}) ** 2"),
            (5, f"A square root is missing from {shown}.", "({}) ** 0.5"),
            (5, f"A minus sign is missing from {shown}.", "-({})"),
        ]
        for name in dict.fromkeys([*unused, *(n for n in ("m", "b") if n in names)]):
            advice = f"`{name}` is missing from {shown}."
            forms += [(4 + (name not in unused), advice, f"({{}}) {op} {name}") for op in "+-*/"]
    yield from ((rank, advice, form.format(text)) for rank, advice, form in forms)
