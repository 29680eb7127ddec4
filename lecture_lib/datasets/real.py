"""Five real data sets; data/LICENSE.txt holds their terms."""

import csv
import gzip
from collections.abc import Callable
from copy import deepcopy
from functools import cache, wraps
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data
from lecture_lib.datasets.lecture import HOUSE_FEATURES, PRICE

Table = dict[str, tuple[str, ...]]

_VIA = " From the R package modeldata (Max Kuhn; MIT licence)."
_AMES = (
    "De Cock, D. (2011). Ames, Iowa: Alternative to the Boston Housing Data as an End of "
    "Semester Regression Project. Journal of Statistics Education, 19(3)." + _VIA
)
_CONCRETE = (
    "Yeh, I. (2006). Analysis of Strength of Concrete Using Design of Experiments and Neural "
    "Networks. Journal of Materials in Civil Engineering, 18, 597–604." + _VIA
)
_MEATS = "Recorded on a Tecator Infratec Food and Feed Analyzer; public domain." + _VIA
_CELLS = (
    "Hill, LaPan, Li and Haney (2007). Impact of image segmentation on high-content screening "
    "data quality for SK-BR-3 cells. BMC Bioinformatics, 8, 340." + _VIA
)
_DIFFUSION = (
    "Lu, Zou, Jacobs, Afflerbach, Lu and Morgan (2019). Error assessment and optimal "
    "cross-validation approaches in machine learning applied to impurity diffusion. Computational "
    "Materials Science, 169, 109075. The method of calculation: Wu, Mayeshiba and Morgan (2016). "
    "High-throughput ab-initio dilute solute diffusion database. Scientific Data, 3, 160054. From "
    "the Python package mastml 3.2.5 (UW-Madison Computational Materials Group; MIT licence)."
)
_FLOORS = {
    "One_Story": 1,
    "SFoyer": 1.5,
    "SLvl": 1.5,
    "One_and_Half_Fin": 1.5,
    "One_and_Half_Unf": 1.5,
    "Two_Story": 2,
    "Two_and_Half_Fin": 2.5,
    "Two_and_Half_Unf": 2.5,
}


def _read_once(load: Callable[[], Data]) -> Callable[[], Data]:
    """A page asks again at every Run. Each call gets its own copy, which it may change."""
    kept = cache(load)
    return wraps(load)(lambda: deepcopy(kept()))


@_read_once
def ames() -> Data:
    """2,930 house sales in Ames, Iowa, with the lecture's four features.

    Size is the living area above ground. Floors come from the house style, and a split level
    counts as 1.5. Age is the year of sale minus the year built, or 0 if sold before completion.

    >>> ames()
    Data(m=2930, n=4, target='price (1000 dollars)')
    """
    table = _read("ames")
    size, bedrooms, sold, built, price = _numbers(
        table, ["Gr_Liv_Area", "Bedroom_AbvGr", "Year_Sold", "Year_Built", "Sale_Price"]
    ).T
    floors = [_FLOORS[style] for style in table["House_Style"]]
    X = np.column_stack([size, bedrooms, floors, np.maximum(sold - built, 0)])
    return Data(X, price / 1000, HOUSE_FEATURES, PRICE, _AMES)


@_read_once
def ames_full() -> Data:
    """The same sales with every recorded feature; each category is a 0/1 column, `Name=value`."""
    table = _read("ames")
    price = np.array(table.pop("Sale_Price"), dtype=float)
    columns: dict[str, NDArray[np.float64 | np.bool_]] = {}
    for name, values in table.items():
        if values[0][0].isalpha():
            text = np.array(values)
            columns |= {f"{name}={value}": text == value for value in sorted(set(values))}
        else:
            columns[name] = np.array(values, dtype=float)
    X = np.column_stack(list(columns.values())).astype(float)
    return Data(X, price / 1000, tuple(columns), PRICE, _AMES)


@_read_once
def concrete() -> Data:
    """1,030 strength tests: seven ingredients (kg/m³) and age (days); `groups` is the mix.

    Many tests are listed twice, once with rounded amounts. So recipes that differ by at most
    2 kg/m³ in every ingredient count as one mix.
    """
    table = _read("concrete")
    *names, target = table
    X, y = _numbers(table, names), np.array(table[target], dtype=float)
    recipes, recipe = np.unique(X[:, :7], axis=0, return_inverse=True)
    close = np.abs(recipes[:, None] - recipes).max(axis=2) <= 2
    mixes = np.unique(close.argmax(axis=1), return_inverse=True)[1][recipe.ravel()]
    return Data(X, y, tuple(names), "compressive strength (MPa)", _CONCRETE, mixes)


@_read_once
def meats() -> Data:
    """215 near-infrared spectra of meat (100 absorbances, 850 to 1050 nm); y is the fat."""
    table = _read("meats")
    *names, target = table
    y = np.array(table[target], dtype=float)
    return Data(_numbers(table, names), y, tuple(names), "fat (%)", _MEATS)


@_read_once
def cells() -> Data:
    """2,019 cell images with 56 measurements each; y is 1 if the cell is poorly segmented."""
    table = _read("cells")
    names = [name for name in table if name not in ("case", "class")]
    y = (np.array(table["class"]) == "PS").astype(float)
    return Data(_numbers(table, names), y, tuple(names), "poorly segmented", _CELLS)


@_read_once
def diffusion() -> Data:
    """408 calculated activation energies of a solute in a metal; `groups` is the host metal.

    y is in eV, and is the solute's activation energy minus that of the host's own atoms. It comes
    from density functional theory, not from experiment. Each of the 287 features is a property of
    the pure elements: the `host_` or `solute_` value, or their `mean_`, `max_`, `min_` or `gap_`
    (the absolute difference).

    >>> data = diffusion()
    >>> data.row_names[1], str(data.groups[1]), round(float(data.y[1]), 2)
    ('Co in Ag', 'Ag', -0.09)
    """
    table = _read("diffusion")
    hosts, solutes = table.pop("host"), table.pop("solute")
    y = np.array(table.pop("E_regression"), dtype=float)
    pairs = tuple(f"{solute} in {host}" for solute, host in zip(solutes, hosts, strict=True))
    X, target = _numbers(table, list(table)), "activation energy relative to the host (eV)"
    return Data(X, y, tuple(table), target, _DIFFUSION, np.array(hosts), pairs)


def _read(name: str) -> Table:
    packed = (files("lecture_lib.datasets") / "data" / f"{name}.csv.gz").read_bytes()
    header, *rows = csv.reader(gzip.decompress(packed).decode().splitlines())
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def _numbers(table: Table, names: list[str]) -> Array:
    return np.array([table[name] for name in names], dtype=float).T.copy()
