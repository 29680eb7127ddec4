"""Steps that students often leave out of an expression, each with advice.

Almost anything could be missing anywhere. So a step is offered only where it suits the value that
the expression had, on an input that the function gets wrong.
"""

import ast
from collections.abc import Iterator

from lecture_lib.checks.one_edit.survey import Kind, Survey

Step = tuple[int, str, str]  # A rank, advice, and the source of the expression with that step.
_WHOLE_VALUE = ast.Assign | ast.AugAssign | ast.Return | ast.Tuple | ast.Call | ast.keyword
_COUNT = Kind(axes=0, is_whole=True)


def omissions(node: ast.AST, parent: ast.AST, survey: Survey, unused: list[str]) -> Iterator[Step]:
    """The expression with one more step. `unused` are the variables that nothing reads."""
    if (kind := survey.kinds.get(node)) is None or isinstance(parent, ast.Expr):
        return
    text = ast.unparse(node)
    shown = f"`{text}`" if len(text) < 40 else "a value in this line"
    if isinstance(node, ast.Attribute) and node.attr == "shape":
        advice = f"{shown} holds one length for each axis. Which one do you need?"
        yield from ((3, advice, f"{text}[{axis}]") for axis in (0, 1))
    elif isinstance(parent, ast.Attribute) and parent.attr == "shape":
        return
    elif kind.axes:
        yield from _on_array(node, parent, survey, text, shown)
    # A larger count can repair a loop by chance, and that says nothing about the mistake.
    if _called(parent) in ("range", "len"):
        return
    if kind == _COUNT:
        yield from _on_count(parent, survey, text, shown)
    if kind.is_whole and kind.axes and isinstance(parent, ast.Assign):
        yield 3, f"{shown} is not an array of floats. It must be one.", f"np.asarray({text}, float)"
    is_index = isinstance(parent, ast.Subscript | ast.Slice | ast.Attribute)
    # In a loop, a list or a Python integer could be multiplied until it fills the memory.
    if not is_index and not survey.is_misshapen and node not in survey.lists:
        text = f"float({text})" if kind == _COUNT else text
        yield from _arithmetic(parent, kind, survey, unused, text, shown)


def _on_array(
    node: ast.AST, parent: ast.AST, survey: Survey, text: str, shown: str
) -> Iterator[Step]:
    """A copy, a selection, another shape or a total."""
    kind, is_name = survey.kinds[node], isinstance(node, ast.Name)
    if is_name and isinstance(parent, ast.Assign):
        yield 2, f"This gives {shown} a second name, and does not copy it.", f"{text}.copy()"
    if is_name and kind.is_whole and isinstance(parent, ast.Subscript | ast.Tuple):
        yield 3, f"{shown} selects the opposite of what you need here.", f"~{text}"
    if node in survey.lists and isinstance(parent, ast.BinOp | ast.Compare | ast.Subscript):
        yield 3, f"{shown} is a Python list, and not an array.", f"np.array({text})"
    if is_name and kind.is_whole and isinstance(parent, ast.Call):
        yield 4, f"{shown} holds repeats, or is not in rising order.", f"np.unique({text})"
    if text.startswith(("np.where(", "np.nonzero(")) and "," not in text:
        advice = f"{shown} gives a tuple, which holds the array of positions."
        yield 2, advice, f"{text}[0]"
    is_indexed = isinstance(parent, ast.Subscript) and parent.value is node
    if is_indexed and kind.axes == 2:
        advice = f"An entry of {shown} needs two indices: its row, and then its column."
        yield from ((6, advice, f"{text}[{index}]") for index in survey.indices if len(index) == 1)
    if is_indexed or _called(parent) == "len":
        return
    some = f"Do you need all of {shown} here, or only some of its rows, columns or entries?"
    for index in survey.indices if isinstance(node, ast.Name | ast.Subscript) else ():
        yield 5, some, f"{text}[{index}]"
        if kind.axes == 2:
            yield 6, some, f"{text}[:, {index}]"
    if kind.axes == 2:
        advice = f"Print the shape of {shown}. Are its rows and columns the right way round?"
        yield 5, advice, f"np.transpose({text})"
    if not survey.is_misshapen and not isinstance(parent, ast.Assign | ast.BinOp):
        return
    late = 0 if survey.is_misshapen else 2  # A wrong shape seldom goes unnoticed to the end.
    advice = f"Print the shape of {shown}. Must it be flat, or a column?"
    yield 5 + late, advice, f"({text}).reshape({'-1, 1' if kind.axes == 1 else '-1'})"
    if is_name and survey.is_misshapen:
        yield 5, f"{shown} is an array. Do you mean its length?", f"len({text})"
    for total in "sum", "mean":
        for axis in (None, *range(kind.axes)) if kind.axes > 1 else (None,):
            advice = f"Is a sum or a mean missing from {shown}?"
            yield 6 + late, advice, f"np.{total}({text}, axis={axis})"


def _on_count(parent: ast.AST, survey: Survey, text: str, shown: str) -> Iterator[Step]:
    """A size or a position that is off."""
    if isinstance(parent, ast.Slice) and parent.lower and ast.unparse(parent.lower) != text:
        advice = "A slice takes a start and an end, and not a start and a length."
        yield 2, advice, f"({ast.unparse(parent.lower)}) + ({text})"
    if isinstance(parent, ast.Slice) and len(text) == 1:
        advice = f"Write down the first and the last position of this slice, for each {shown}."
        counts = (name for name, kind in survey.variables.items() if kind == _COUNT)
        yield from ((5, advice, f"{text} * {name}") for name in counts)
    if not isinstance(parent, ast.Slice | ast.Assign):
        yield from ((5, f"Is {shown} off by one here?", f"({text}) {sign} 1") for sign in "+-")
    for name, kind in survey.variables.items():
        if len(text) == 1 and kind.axes and name.endswith("s"):
            advice = f"{shown} is a position. You need the value at that position."
            yield 4, advice, f"{name}[{text}]"


def _arithmetic(
    parent: ast.AST, kind: Kind, survey: Survey, unused: list[str], text: str, shown: str
) -> Iterator[Step]:
    """A sign, a power, a term or a factor."""
    is_value = isinstance(parent, _WHOLE_VALUE | ast.Compare | ast.UnaryOp)
    if is_value:
        yield 4, f"What should happen here when {shown} is negative?", f"abs({text})"
        yield 5, f"Is a minus sign missing from {shown}?", f"-({text})"
    yield 6 - is_value, f"Is a square missing from {shown}?", f"({text}) ** 2"
    yield 6 - is_value, f"Is a square root missing from {shown}?", f"({text}) ** 0.5"
    # One term more in a sum, or one factor more in a product, is tried on the whole of it.
    within = getattr(parent, "op", None) if isinstance(parent, ast.BinOp) else None
    signs = "" if isinstance(within, ast.Add | ast.Sub) else "+-"
    scales = "" if isinstance(within, ast.Mult | ast.Div | ast.MatMult) else "*/"
    for rank, name, operand, ops in _operands(kind, survey, unused):
        for op in (op for op in ops if op in scales + signs and operand != text):
            role = "term" if op in "+-" else "factor"
            advice = f"Is a {role} missing from {shown}? Look for {name} in the formula."
            yield rank, advice, f"({text}) {op} {operand}"
    yield from ((7, f"Is a 1 missing from {shown}?", f"1 {op} ({text})") for op in signs)


def _operands(kind: Kind, survey: Survey, unused: list[str]) -> Iterator[tuple[int, str, str, str]]:
    """(rank, its name in words, source, operators) for what a value of this kind may lack."""
    yield 6, "a 2 or a ½", "2", "*/"
    for name, other in survey.variables.items():
        rank = 4 if name in unused else 6 + bool(other.axes)
        if other.axes <= kind.axes or name in unused:
            yield rank, f"`{name}`", name, "*/" if other == _COUNT else "*/+-"
        if other.axes and name in unused:
            yield from ((5, f"`{name}`", f"{name}[{index}]", "*/+-") for index in survey.indices)
    lengths = (ast.unparse(node) for node in survey.kinds if _called(node) == "len")
    yield from ((6, "the number of values", length, "/") for length in dict.fromkeys(lengths))


def _called(node: ast.AST) -> str:
    return getattr(getattr(node, "func", None), "id", "")
