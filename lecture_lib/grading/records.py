"""What marking one notebook gives."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Mark:
    """One question's result. Each of `mistakes` is a key, a section number and a message."""

    points: float
    message: str = ""
    mistakes: list[tuple[str, str, str]] = field(default_factory=list)
    earned: str = ""  # Why a wrong answer has some points.


@dataclass(slots=True)
class Marking:
    """What running a notebook gave. A question that could not be marked has no entry."""

    marks: dict[str, Mark] = field(default_factory=dict)
    accidents: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Marking":
        """The reverse of `asdict`."""
        marks = {id_: Mark(**mark) for id_, mark in content["marks"].items()}
        return cls(marks, content["accidents"], content["problems"])
