"""What one submission may use."""

from dataclasses import dataclass
from pathlib import Path

MB = 2**20
HOME = Path("/scratch")  # The sandbox's only writable folder.


@dataclass(frozen=True)
class Limits:
    """`seconds` is for one statement of the notebook; the rest are for a whole submission.

    `overhead` is memory that is not the student's doing. `clock` is in seconds of real time, for a
    host that would otherwise end the grader itself.
    """

    seconds: float = 20
    memory: int = 2048 * MB
    processes: int = 32
    disk: int = 128 * MB
    files: int = 10_000
    reply: int = 16 * MB
    overhead: int = 0
    clock: float = 24 * 3600

    @property
    def total_seconds(self) -> float:
        return max(15 * self.seconds, 60)
