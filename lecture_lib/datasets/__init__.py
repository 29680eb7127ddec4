"""Seeded examples, the lecture's tables, and five real data sets. Nothing is downloaded."""

from lecture_lib.datasets.container import Data
from lecture_lib.datasets.examples import toy_houses, toy_price, two_classes, two_classes_score
from lecture_lib.datasets.lecture import (
    lecture_houses,
    lecture_sizes,
    linear_reference,
    logistic_reference,
)
from lecture_lib.datasets.real import ames, ames_full, cells, concrete, diffusion, meats

__all__ = [
    "Data",
    "ames",
    "ames_full",
    "cells",
    "concrete",
    "diffusion",
    "lecture_houses",
    "lecture_sizes",
    "linear_reference",
    "logistic_reference",
    "meats",
    "toy_houses",
    "toy_price",
    "two_classes",
    "two_classes_score",
]
