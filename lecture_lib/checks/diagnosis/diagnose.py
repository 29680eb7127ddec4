"""Name the mistakes in a function's results, from the most exact explanation to the least."""

from typing import NamedTuple

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.compare import FAILED, as_array, show, show_arguments
from lecture_lib.checks.diagnosis import (
    behaviour,
    differences,
    exceptions,
    starter_bugs,
    wrong_form,
)
from lecture_lib.checks.diagnosis.differences import Inference
from lecture_lib.checks.diagnosis.known_mistakes import Combination, Search
from lecture_lib.checks.model import Mistake
from lecture_lib.checks.running.transport import Json
from lecture_lib.checks.trial import Trial

_BY_HAND = 30  # Nobody works an input by hand that has more numbers than this.

_SQUARE = "Your code does run when m = n, so here a length m meets a length n."
_FIXED = "Your code is right only when X has as many columns as in the example. Is a size fixed?"


class Diagnosis(NamedTuple):
    """All that is wrong. `slips` are the known mistakes that give exactly the student's results."""

    mistakes: list[Mistake]
    slips: Combination = ()


def untouched(trial: Trial, manner: list[Mistake], hidden: bool) -> list[Mistake]:
    """Code with bugs to find still does what it did. Naming them now would spoil the search."""
    question = trial.question
    if not question.has_bug or not starter_bugs.is_untouched(trial):
        return []
    unseen = {kinds.CHANGED.key, *(why.key for why in question.forbid.values() if why)}
    if unseen & {bug.key for bug in starter_bugs.of(question)} - {
        mistake.key for mistake in manner
    }:
        return []  # A bug that does not show in the results has been repaired.
    message = f"This code still gives its original, wrong results.\n{_worked_case(trial, hidden)}"
    return [kinds.UNANSWERED.worded(message.strip())]


def diagnose(trial: Trial, seen: Json, hidden: bool) -> Diagnosis:
    """The mistakes of a function that got at least one case wrong."""
    question, runs = trial.question, seen["runs"]
    if found := behaviour.notebook_variables(question, seen):
        return Diagnosis(found)
    if all(value is None for value in trial.values):
        if not runs[0]["printed"]:
            return Diagnosis([wrong_form.NO_RETURN])
        trial.values = [
            wrong_form.read_printed(runs[k]["printed"], trial.expected[k]) for k in trial.all
        ]
        known = Search(trial).explain(trial.all)
        return Diagnosis([wrong_form.PRINTED, *known], known)
    if trial.is_trivial() and 2 * len(seen["unused"]) >= len(question.parameters):
        # A known mistake can give a constant too, but this function has not got that far.
        return Diagnosis([*behaviour.unused_parameters(seen), _unknown(trial, hidden)])
    if seen["single_pass_loop"]:
        known = Search(trial).explain(trial.ordinary)
        if kinds.RETURN_IN_LOOP.key in {mistake.key for mistake in known}:
            return Diagnosis(list(known), known)
        return Diagnosis([kinds.RETURN_IN_LOOP])
    found = wrong_form.repair(trial)
    mistakes, slips = _in_values(trial, seen, hidden) if trial.wrong() else ([], ())
    return Diagnosis(found + mistakes, slips)


def _in_values(trial: Trial, seen: Json, hidden: bool) -> Diagnosis:
    """The mistakes that are left once the form of the results has been repaired."""
    runs, search = seen["runs"], Search(trial, starter_bugs.of(trial.question))
    failed = [k for k in trial.all if runs[k]["error"]]
    usual = [k for k in trial.ordinary if k not in failed]
    known = search.explain(usual if trial.wrong(usual) else trial.all)
    if known and not search.matches(known, trial.all):  # Another may show only on an edge case.
        known = search.extend(known, trial.all, None, pairs=False) or known
    foreseen = bool(known) and search.matches(known, failed)  # They explain the exceptions too.
    if not foreseen and usual != trial.ordinary and (usual == [0] or len(known) > 1):
        known = ()  # One mistake can match the tiny example by chance, and two can match more.
    raised = _exception(trial, runs, failed, hidden, advise=not foreseen)

    if known or not trial.wrong(trial.ordinary):
        explained = search.outcomes(known) if known else trial.expected
        edges = [trial.cases[k].exposes for k in trial.all if not trial.agrees(k, explained[k])]
        if named := [*known, *filter(None, edges), *raised]:
            if unseen := starter_bugs.hidden_by(search, known):
                named.append(starter_bugs.HIDDEN)
            is_whole = foreseen or usual == trial.ordinary
            return Diagnosis(named, (*known, *unseen) if is_whole else ())

    # If every ordinary case raises, a table on an edge case is only a side effect of the cause.
    runs_well = set(usual) & set(trial.typical)
    if table := behaviour.broadcast_table(runs if runs_well else [runs[k] for k in trial.typical]):
        return Diagnosis(table + raised)
    # An exception on an edge case must not hide what is wrong with the ordinary results.
    if raised and (usual != trial.ordinary or not trial.wrong(usual)):
        return Diagnosis(raised)
    if misshapen := wrong_form.misshapen(trial):
        return Diagnosis(misshapen + raised)

    # Nothing gives these very results, so say what can be said of them.
    plain = [k for k in trial.unpenalized if _is_telling(trial, k)]
    found = [*search.explain(plain)] or _by_part(trial, search, usual) or _by_case(trial)
    about = [mistake for mistake in found if mistake.key != "one-part"]
    is_exact = len(about) == 1 and about[0].key in differences.EXACT
    if not trial.question.has_bug:  # There, a bug that is left could hide another.
        known_parts = _explain_parts(trial, search, usual).values()
        is_exact |= all(known_parts) and {m for part in known_parts for m in part} == set(about)
    if "numpy.random" not in trial.question.forbid:
        found = behaviour.randomness(seen) or found
    found += [*behaviour.unused_parameters(seen), *raised, _unknown(trial, hidden)]
    return Diagnosis(found, tuple(dict.fromkeys(about)) if is_exact else ())


def _is_telling(trial: Trial, k: int) -> bool:
    """Too many mistakes give only 0 or NaN for such a result to show which one was made."""
    arrays = (as_array(trial.part(trial.values[k], part)) for part in trial.parts)
    return all(a is None or a[np.isfinite(a)].any() for a in arrays)


def _exception(
    trial: Trial, runs: list[Json], failed: list[int], hidden: bool, *, advise: bool
) -> list[Mistake]:
    """The exception of the one `failed` case that says most."""
    if not failed:
        return []
    k = failed[0]
    if not set(failed) & set(trial.typical):
        # The example can be an edge case without saying so. Then another case says which.
        k = next((k for k in failed if trial.cases[k].when), k)
    case, error = trial.cases[k], runs[k]["error"]
    raised = exceptions.exception(trial.question, case, error, hidden, advise=advise)
    if advise and (pattern := _when_it_runs(trial)):
        return [raised.worded(f"{raised.message} {pattern}")]
    return [raised]


def _when_it_runs(trial: Trial) -> str:
    """What the shapes of X on which the function runs have in common, if that says anything."""
    shapes = {k: np.shape(trial.named(k).get("X", 0)) for k in trial.all}
    alike = {k for k, shape in shapes.items() if shape[1:] == shapes[0][1:] != ()}
    if trial.question.example and len(alike) > 1 and alike == set(trial.all) - set(trial.wrong()):
        return _FIXED
    square = {k for k, shape in shapes.items() if len(shape) == 2 and shape[0] == shape[1] > 1}
    failed = {k for k in trial.all if trial.values[k] is FAILED}
    needs_square = square and not failed & square and failed >= set(trial.typical) - square
    return _SQUARE if needs_square else ""


def _unknown(trial: Trial, hidden: bool) -> Mistake:
    worked = _worked_case(trial, hidden)
    return kinds.UNKNOWN.worded(worked or "Your result is wrong on some of the inputs.")


def _by_part(trial: Trial, search: Search, cases: list[int]) -> list[Mistake]:
    names = trial.question.returns
    if not names:
        return Inference(trial, None).mistakes()
    known = _explain_parts(trial, search, cases)
    wrong = list(known)
    found = [m for part in wrong for m in known[part]]
    guesses = [m for part in wrong if not known[part] for m in Inference(trial, part).mistakes()]
    found += [m for k, m in enumerate(guesses) if m.key not in [g.key for g in guesses[:k]]]
    if wrong and (right := [name for part, name in enumerate(names) if part not in wrong]):
        subject = f"`{'` and `'.join(right)}` {'are' if right[1:] else 'is'}"
        message = f"Your {subject} right, so look at `{names[wrong[0]]}`."
        found.append(Mistake("one-part", message))
    return found


def _explain_parts(trial: Trial, search: Search, cases: list[int]) -> dict[int, Combination]:
    """For each wrong one of several results, the known mistakes that give it; () if none do."""
    wrong = [part for part in range(len(trial.question.returns)) if trial.wrong(cases, part)]
    known: dict[int, Combination] = {}
    for part in wrong:
        # A choice that follows from a wrong result fits many mistakes, so it is no evidence.
        is_telling = not known or not trial.is_choice(part)
        known[part] = search.explain(cases, part) if is_telling else ()
        if known[part] and trial.is_idle(trial.values, part):
            # Much gives a 0 or a NaN. That is no evidence for a mistake that does more than this.
            alone = Trial(trial.question, trial.cases, search.outcomes(known[part]))
            if any(alone.wrong(cases, other) for other in trial.parts if other != part):
                known[part] = ()
    return known


def _by_case(trial: Trial) -> list[Mistake]:
    if trial.wrong(trial.ordinary):
        return []
    when = trial.cases[trial.wrong()[0]].when
    message = f"Your function is right on ordinary inputs, but not when {when}."
    return [Mistake("edge-case", message)]


def _worked_case(trial: Trial, hidden: bool) -> str:
    """The public example if it goes wrong; else, unless hidden, a small case that does."""
    wrong = [k for k in trial.wrong() if trial.values[k] is not FAILED]
    names = trial.question.parameters
    calls = {
        k: "\n    ".join(["", *show_arguments(names, trial.cases[k].arguments)])
        for k in wrong
        if trial.cases[k] is trial.question.example or (not hidden and _size(trial, k) <= _BY_HAND)
    }
    if not calls:
        if trial.question.example and not trial.wrong([0]):
            return "Your result is right on the small example, but not on larger inputs."
        return ""
    k = min(calls, key=lambda k: (trial.cases[k] is not trial.question.example, len(calls[k])))
    return (
        f"Work this input by hand, and compare each step with your code:{calls[k]}\n"
        f"You return {show(trial.values[k])}. The right result is {show(trial.expected[k])}."
    )


def _size(trial: Trial, k: int) -> int:
    arrays = map(as_array, trial.cases[k].arguments)
    return sum(array.size for array in arrays if array is not None)
