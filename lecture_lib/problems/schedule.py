"""When a missed problem comes back, by the FSRS scheduler."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from itertools import chain, dropwhile, zip_longest

from fsrs import Card, Rating, Scheduler

# A miss is due at once. The first pass after it starts the intervals of whole days.
_AT_ONCE = (timedelta(0),)
_SCHEDULER = Scheduler(learning_steps=_AT_ONCE, relearning_steps=_AT_ONCE, enable_fuzzing=False)


def due(attempts: Iterable[tuple[float, bool]]) -> float | None:
    """The time of the next review, or None if it was never missed. Times are seconds since 1970.

    >>> due([(0, True)]), due([(0, False)]), due([(0, False), (600, True)])
    (None, 0.0, 87000.0)
    """
    card = None
    for time, passed in dropwhile(lambda attempt: attempt[1], sorted(attempts)):
        rating = Rating.Good if passed else Rating.Again
        when = datetime.fromtimestamp(time, UTC)
        card, _ = _SCHEDULER.review_card(card or Card(card_id=1), rating, when)
    return card.due.timestamp() if card else None


def mixed(chapters: Mapping[str, int]) -> list[str]:
    """The ids in their order, except that the chapters take turns.

    >>> mixed({"a": 3, "b": 3, "c": 5, "d": 3})
    ['a', 'c', 'b', 'd']
    """
    piles: dict[int, list[str]] = {}
    for id, chapter in chapters.items():
        piles.setdefault(chapter, []).append(id)
    return [id for id in chain(*zip_longest(*piles.values())) if id]
