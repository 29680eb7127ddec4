"""Which statements a variable's value comes from."""

import ast
import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from lecture_lib.cells.statements import Step
from lecture_lib.cells.variables import ANY, ARGUMENTS

Use = tuple[str, int]  # A name, and the position of the step before which it is looked up.
Writers = dict[str, list[int]]  # For each name, the positions of the steps that change it.

_IMPORTS = ast.Import | ast.ImportFrom
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
_RANDOM = "<random>"  # The state of the global random generators.


class Flow:
    """The dependencies among a notebook's steps.

    >>> from lecture_lib.cells.statements import steps
    >>> flow = Flow(steps([("", "a = [2, 1]\\nb = 0\\nshuffle(a)\\nc = a\\nc[0] = 5")]))
    >>> [step.text for step in flow.makers([("a", flow.end)])]
    ['a = [2, 1]', 'c = a', 'c[0] = 5']
    >>> [step.text for step in flow.needed([("a", flow.end)])]
    ['a = [2, 1]', 'shuffle(a)', 'c = a', 'c[0] = 5']
    """

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps, self.end = steps, len(steps)
        self._reads: list[set[str]] = []  # With what the functions that it mentions read.
        self._later: list[set[str]] = []
        self._changed: list[set[str]] = []
        later: dict[str, set[str]] = {}
        effects: dict[str, set[str]] = {}
        for step in steps:
            names = step.names
            reads = _closure(names.reads, later)
            changed = names.alters.union(*(effects.get(name, ()) for name in reads))
            if ARGUMENTS in changed:
                changed |= (names.reads & later.keys()) - effects.keys()
            if isinstance(step.code, Exception) or "random" not in step.code.co_names:
                self._reads.append(reads)
            else:
                self._reads.append(reads | {_RANDOM})
            # As in `g = partial(f, 1)`, a new name may call the functions that made it.
            self._later.append(names.later.union(*(later.get(name, ()) for name in names.reads)))
            self._changed.append(changed)
            later |= dict.fromkeys(names.binds, self._later[-1])
            effects |= dict.fromkeys(names.binds if names.effects else (), names.effects)

    def uses(self, steps: Iterable[Step]) -> list[Use]:
        """What these steps look up as they run."""
        wanted = set(steps)
        positions = (k for k, step in enumerate(self.steps) if step in wanted)
        return [(name, k) for k in positions for name in self._reads[k]]

    def makers(self, uses: Iterable[Use]) -> list[Step]:
        """The steps that these values evidently come from, in order."""
        return self._trace(uses, self._evident)

    def needed(self, uses: Iterable[Use]) -> list[Step]:
        """Those, and every step that had a hold on one of the objects and might have changed it.

        Running only these gives the values that running all the steps would.
        """
        return self._trace(uses, self._possible)

    @cached_property
    def _evident(self) -> Writers:
        return self._writers(lambda k: self.steps[k].names.shares, lambda k: set())

    @cached_property
    def _possible(self) -> Writers:
        return self._writers(self._reads.__getitem__, self._reads.__getitem__)

    def _writers(
        self, shares: Callable[[int], set[str]], touches: Callable[[int], set[str]]
    ) -> Writers:
        writers: Writers = defaultdict(list)
        aliases = {_RANDOM: {_RANDOM}}  # For each variable that holds data, who may share it.
        modules = {"np"}
        for k, step in enumerate(self.steps):
            binds = step.names.binds
            changed = (self._changed[k] - modules) | (touches(k) & aliases.keys())
            for name in binds.union(changed, *(aliases.get(name, ()) for name in changed)):
                writers[name].append(k)
            modules = modules | binds if isinstance(step.node, _IMPORTS) else modules - binds
            if not binds or isinstance(step.node, _IMPORTS | _DEFINITIONS):
                continue
            group = binds.union(*(aliases.get(name, ()) for name in shares(k)))
            aliases |= dict.fromkeys(group, group)
        return writers

    def _trace(self, uses: Iterable[Use], writers: Writers) -> list[Step]:
        def last(name: str, position: int) -> int | None:
            count = bisect_left(positions := writers.get(name, []), position)
            return positions[count - 1] if count else None

        found, seen = set[int](), set[tuple[str, int, bool]]()
        waiting = [(name, position, True) for name, position in uses]
        while waiting:
            if (item := waiting.pop()) in seen:
                continue
            seen.add(item)
            name, position, is_read = item
            if name != ANY:
                waiting.append((ANY, position, False))
            if (k := last(name, position)) is None:
                # As in a notebook that was run out of order, it may come from a later cell.
                if is_read and name not in ("np", _RANDOM) and not hasattr(builtins, name):
                    waiting.append((name, self.end, False))
                continue
            found.add(k)
            step = self.steps[k]
            waiting += [(other, k, True) for other in self._reads[k]]
            if name in step.names.binds:
                waiting += [(other, position, True) for other in self._later[k]]
            if name not in step.names.binds or not is_sure(step):
                waiting.append((name, k, False))
        return [self.steps[k] for k in sorted(found)]


def is_sure(step: Step) -> bool:
    """Whether the step gives a new value to every name that it binds."""
    return isinstance(step.node, ast.Assign | _IMPORTS | _DEFINITIONS)


def _closure(names: set[str], links: dict[str, set[str]]) -> set[str]:
    found, new = set[str](), names
    while new:
        found |= new
        new = {other for name in new for other in links.get(name, ())} - found
    return found
