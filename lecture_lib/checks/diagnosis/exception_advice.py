"""What the text of an exception says about its cause."""

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.model import Mistake

_OF_ARRAYS = "|".join(name for name in dir(np.ndarray) if not name.startswith("_"))

# The first pattern that matches "Type: text | the student's line" gives the advice.
# A match must begin before the bar, so that a word in the student's line proves nothing alone.
ADVICE = {
    r"name 'np' is not": Mistake(
        "no-numpy", "Run the first cell, which imports NumPy as `np`.", kinds.BASICS
    ),
    r"^NameError": Mistake(
        "undefined-name",
        "Nothing has this name yet. A variable must be an argument, or be set earlier in the "
        "function, with the same spelling. A function from another cell needs that cell to be run.",
        kinds.BASICS,
    ),
    r"^UnboundLocalError": Mistake(
        "undefined-name",
        "Give the variable a starting value before this line uses it.",
        kinds.BASICS,
    ),
    r"NoneType|'ellipsis'": Mistake(
        "missing-value",
        "A value here is missing. Is `...` still in the code, or does a function that you call "
        "lack its `return`? `a.sort()` and `a.append(x)` also give None: they change `a` itself.",
        kinds.BASICS,
    ),
    rf"'list' object has no attribute '({_OF_ARRAYS})'|list indices must.*not (tuple|list)|"
    r"operand type.*'list'|can only concatenate list": Mistake(
        "list-for-array",
        "A value on this line is a Python list, which cannot do what an array does. "
        "Convert it with `np.array`.",
        kinds.BASICS,
    ),
    r"multiply sequence": Mistake(
        "list-for-array",
        "A factor on this line is a Python list or tuple, and not an array. Print each factor. "
        "Convert a list with `np.array`, and give each of several results its own name.",
        kinds.BASICS,
    ),
    r"stack\(\) takes 1 positional|concatenate\(\) got multiple values|"
    r"only integer scalar.*\|.*concatenate\(\w+,(?! ?axis)": Mistake(
        "arrays-in-list",
        "The arrays to join are one argument, in a list: `np.hstack([a, b])`.",
        kinds.BASICS,
    ),
    r"only integer scalar arrays": Mistake(
        "array-for-number",
        "An array stands where one whole number is needed: as a size, an axis, an end of a slice "
        "or a `range`, or the index of a Python list.",
        kinds.BASICS,
    ),
    r"'(numpy\.)?float\d*' object cannot be interpreted|indices must be int.*not (numpy\.)?float|"
    r"slice indices must|only integers|must be of integer": Mistake(
        "float-index",
        "An index or a count must be an integer. `/` and `np.zeros` give floats: "
        "use `//`, `int(...)` or `dtype=int`.",
        kinds.BASICS,
    ),
    r"Cannot interpret .* as a data type.*\|.*\b(zeros|ones|empty)\(": Mistake(
        "shape-brackets",
        "A shape is one argument, in its own brackets: `np.zeros((2, 3))`.",
        kinds.BASICS,
    ),
    r"values to unpack|cannot unpack": Mistake(
        "unpacking",
        "The names left of `=` must be as many as the values on its right. Print the right side.",
        kinds.BASICS,
    ),
    r"operand type.*method'": Mistake(
        "method-not-called",
        "A method is named but not called. It needs its brackets, as in `a.sum()`.",
        kinds.BASICS,
    ),
    r"list\.remove\(x\)": Mistake(
        "remove-by-value",
        "Print the value and the list. Has the value been removed already? Or is it a position, "
        "which needs `pop`?",
        kinds.BASICS,
    ),
    r"(method|function|Dispatcher|ufunc)' object is not subscriptable": Mistake(
        "method-not-called",
        "A function is followed by square brackets. Call it with round ones.",
        kinds.BASICS,
    ),
    r"'tuple' object is not callable.*\|.*\.shape\(": Mistake(
        "not-callable",
        "`shape` is not a function. Write `X.shape` or `X.shape[0]`.",
        kinds.BASICS,
    ),
    r"'numpy.ndarray' object is not callable": Mistake(
        "not-callable",
        "An array is followed by round brackets. An index needs square ones, a product needs "
        "its `*`, and `.T` needs none.",
        kinds.BASICS,
    ),
    r"'int' object is not iterable.*\|.*\bfor \w+ in (len\(|[mnk]\b)": Mistake(
        "range-missing", "`for` cannot run over a number. It needs `range(...)`.", kinds.BASICS
    ),
    r"invalid index to scalar|too many indices|"
    r"(int|float)\d*' (object is not (subscriptable|iterable)|has no len)": Mistake(
        "too-few-axes",
        "One number is used where a whole array is needed, or a flat array where a table is. "
        "Print the shape of each value that this line uses or passes on.",
        kinds.BASICS,
    ),
    r"matmul.*not have enough dimensions": kinds.MATMUL_FOR_STAR.worded(
        "One side of `@` is a single number, so it is no matrix product.",
        kinds.BASICS,
    ),
    r"LinAlgError.*at least two-dimensional": Mistake(
        "matrix-shapes",
        "The first argument here must be a matrix, but it is flat or one number. Print its shape.",
        "8#deriving-the-normal-equation",
    ),
    r"solve1?:": Mistake(
        "matrix-shapes",
        "The right side of the system needs one entry for each row of its matrix. "
        "Compare both with the equation: is a factor missing?",
        "8#deriving-the-normal-equation",
    ),
    r"same number of dimensions": Mistake(
        "array-shapes",
        "You join a flat array to a table. Make it a column first, or use `np.column_stack`.",
        kinds.BASICS,
    ),
    r"broadcast together with shapes \((\d+),\1\) \((\d+),\2\)": Mistake(
        "array-shapes",
        "Two square matrices differ in size. Count the rows of each: m, n or n + 1?",
        "7#the-broadcasting-trap",
    ),
    r"could not be broadcast.*\|.*"
    r"((\bX|\.T) ?\*[^*]|[^*]\* ?(X\b(?!\[)|\w+\.T))": kinds.STAR_FOR_MATMUL.worded(
        "Two shapes do not fit. `*` multiplies element by element: if you mean that, line up the "
        "axes. If you mean the matrix product, it is `@`.",
        "7#the-whole-data-set-at-once",
    ),
    r"must be square": Mistake(
        "matrix-shapes",
        "Only a square matrix can be inverted or solved. Print the shape of yours.",
        "8#deriving-the-normal-equation",
    ),
    r"matmul: |not aligned": Mistake(
        "matrix-shapes",
        "In `A @ B`, A needs as many columns as B has rows. Which factor has a shape that you did "
        "not mean, and where is it made?",
        "7#the-whole-data-set-at-once",
    ),
    r"cannot reshape": Mistake(
        "array-shapes",
        "`reshape` keeps every entry, so the new lengths must multiply to the size of the array.",
        "7#the-whole-data-set-at-once",
    ),
    r"broadcast|concatenation axis": Mistake(
        "array-shapes",
        "Two shapes do not fit. Which array is not as you meant it, and where is it made?",
        "7#the-broadcasting-trap",
    ),
    r"boolean index did not match": Mistake(
        "array-shapes",
        "A mask of True and False needs one entry for each entry of the axis that it selects from.",
        kinds.BASICS,
    ),
    r": (fit|cost|gradient)\(\) takes \d+ positional.*\|.*\b(linear|logistic|lasso)\.": Mistake(
        "lambda-by-name", "The library takes λ only by name: `lambda_=...`."
    ),
    r"required positional argument.*\|.*\bStandardizer\.": Mistake(
        "class-for-object", "Make a standardizer first, with brackets: `Standardizer()`."
    ),
    r"X has no rows": Mistake(
        "no-rows",
        "A mask or a slice has selected no rows. Does your loop visit a number that no row has?",
    ),
    r"^IndexError.*(out of bounds|out of range)": Mistake(
        "index-range",
        "An index runs past the end. Print it, and the shape of what it indexes. Is it meant for "
        "this array and this axis? The last of k entries is k − 1.",
        "7#counting-from-1-and-from-0",
    ),
    r"xor|for \^": Mistake("caret-for-power", "In Python a power is `**`, not `^`.", kinds.BASICS),
    r"(arrays can be converted|only 0-dimensional).*\|.*\bmath\.": Mistake(
        "array-for-number",
        "The functions of `math` take one number. On an array, use NumPy's, such as `np.exp`.",
        kinds.BASICS,
    ),
    r"inhomogeneous shape": Mistake(
        "array-shapes",
        "The items that should form one array differ in shape. Print the shape of each.",
        kinds.BASICS,
    ),
    r"with a sequence|arrays can be converted|only 0-dimensional": Mistake(
        "array-for-number",
        "This line needs one number but has an array. Print the shape of each value in it.",
        "6#the-dot-product",
    ),
    r"truth value.*\|(?!.*\b(if|while)\b).*\b(and|or|not)\b": Mistake(
        "array-in-if",
        "`and`, `or` and `not` take single values. On arrays, use `&`, `|` and `~`, with "
        "brackets around each comparison.",
        kinds.BASICS,
    ),
    r"truth value.*\|.*(?<![.\w])(max|min)\(": Mistake(
        "array-in-if",
        "Python's own `max` and `min` cannot compare arrays. NumPy has functions that compare "
        "entry by entry.",
        kinds.BASICS,
    ),
    r"(truth value|bitwise_(and|or)).*\|.*[<>=] ?[\w.]+ ?[&|]": kinds.BRACKETS.worded(
        "`&` and `|` act before a comparison does. Put each comparison in brackets.",
        kinds.BASICS,
    ),
    r"truth value": Mistake(
        "array-in-if",
        "This line needs one True or False, but has an array of them. Do you mean one entry, "
        "`np.all` or `np.any`, or a choice for each entry, as `np.where` makes?",
        kinds.BASICS,
    ),
    r"math (domain|range) error|expected a positive input|^OverflowError": kinds.LOG_ZERO.worded(
        "Look for the log of 0, the log or root of a negative number, or a huge power or `exp`.",
        "5#avoiding-the-logarithm-of-zero",
    ),
    r"Singular matrix": Mistake(
        "singular",
        "The matrix has no inverse. Print it, and compare each of its terms with the equation.",
        "8#when-there-is-no-single-answer",
    ),
    r"object is not callable": Mistake(
        "not-callable",
        "Round brackets follow something that is not a function. A product needs its `*`, as in "
        "`2 * (a + b)`. An index needs square brackets, and `.size` needs none.",
        kinds.BASICS,
    ),
    r"Cannot cast ufunc.* to dtype\('int": kinds.INTEGER_ARRAY.worded(
        "An array of integers cannot hold fractions. Build a new array of floats.",
        kinds.BASICS,
    ),
}
