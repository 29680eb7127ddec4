"""The inputs of a question, made from a seed."""

import zlib
from functools import lru_cache
from typing import Any

import numpy as np

from lecture_lib.checks.model import Case, FunctionQuestion, Question
from lecture_lib.checks.running.transport import Json, encode


def draw_cases(question: FunctionQuestion, seed: int) -> list[Case]:
    """The public example, if there is one, and then the cases that `seed` gives."""
    # A class is judged on the same few cases. An author's own judge may keep notes in them.
    return list(_draw(question, seed) if question.judge else _drawn(question, seed))


def _draw(question: FunctionQuestion, seed: int) -> list[Case]:
    rng = np.random.default_rng([seed, zlib.crc32(question.id.encode())])
    return [*([question.example] if question.example else []), *question.inputs(rng)]


_drawn = lru_cache(maxsize=64)(_draw)


def seed_of(rng: Any) -> int:
    """The seed for which `draw_cases` made this generator."""
    return rng.bit_generator.seed_seq.entropy[0]


def make_cases(question: Question, seed: int) -> Json:
    """The job for `observe`: strict JSON data that holds inputs and nothing about the answer."""
    if not isinstance(question, FunctionQuestion):
        return {"id": question.id, "inputs": [], "budget": 0}
    inputs = [[encode(item) for item in case.arguments] for case in draw_cases(question, seed)]
    return {"id": question.id, "inputs": inputs, "budget": question.budget}
