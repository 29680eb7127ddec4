"""Name the mistakes in a function's results, from the most exact explanation to the least."""

from typing import Any

import numpy as np

from lecture_lib.checks import behaviour, errors, form, kinds
from lecture_lib.checks.compare import FAILED, show, show_arguments
from lecture_lib.checks.infer import Inference
from lecture_lib.checks.model import Mistake
from lecture_lib.checks.search import Search
from lecture_lib.checks.trial import Trial


def untouched(trial: Trial, hidden: bool) -> list[Mistake]:
    """Code with bugs to find still does what it did. Naming them now would spoil the search."""
    if not trial.question.has_bug or not _is_starter(trial):
        return []
    message = f"This code still gives its original, wrong results.\n{_worked_case(trial, hidden)}"
    return [kinds.UNANSWERED.worded(message.strip())]


def diagnose(trial: Trial, seen: dict[str, Any], hidden: bool) -> list[Mistake]:
    """The mistakes of a function that got at least one case wrong."""
    question, runs = trial.question, seen["runs"]
    if found := behaviour.notebook_variables(question, seen):
        return found
    if seen["single_pass_loop"]:
        known = Search(trial).explain(trial.ordinary)
        explained = behaviour.RETURN_IN_LOOP.key in {mistake.key for mistake in known}
        return list(known) if explained else [behaviour.RETURN_IN_LOOP]
    if all(value is None for value in trial.values):
        if not runs[0]["printed"]:
            return [form.NO_RETURN]
        trial.values = [form.read_printed(runs[k]["printed"], trial.expected[k]) for k in trial.all]
        return [form.PRINTED, *Search(trial).explain(trial.all)]

    found = form.repair(trial)
    if not trial.wrong():
        return found
    search = Search(trial)
    failed = [k for k in trial.all if runs[k]["error"]]
    usual = [k for k in trial.ordinary if k not in failed]
    known = search.explain(usual if trial.wrong(usual) else trial.all)
    foreseen = bool(known) and all(trial.agrees(k, search.run(known, k)[0]) for k in failed)
    if not foreseen and usual == [0] != trial.ordinary:
        known = ()  # Code that runs only on the tiny example can match a mistake there by chance.
    raised = [
        errors.exception(question, trial.cases[k], runs[k]["error"], hidden, advise=not foreseen)
        for k in failed[:1]
    ]
    if known or not trial.wrong(trial.ordinary):
        right = [search.run(known, k)[0] if known else trial.expected[k] for k in trial.all]
        edges = [trial.cases[k].exposes for k in trial.all if not trial.agrees(k, right[k])]
        if named := [*known, *filter(None, edges), *raised]:
            return found + named
    # If every ordinary case raises, a table on an edge case is only a side effect of the cause.
    if table := behaviour.broadcast_table(runs if usual else [runs[k] for k in trial.ordinary]):
        return found + table + raised
    # An exception on an edge case must not hide what is wrong with the ordinary results.
    if raised and (usual != trial.ordinary or not trial.wrong(usual)):
        return found + raised
    if misshapen := form.misshapen(trial):
        return found + misshapen + raised
    found += search.explain(trial.unpenalized) or _by_part(trial, search, usual) or _by_case(trial)
    found += behaviour.unused_parameters(seen) + raised
    worked = _worked_case(trial, hidden)
    return [*found, kinds.UNKNOWN.worded(worked or "Your result is wrong on some of the inputs.")]


def _by_part(trial: Trial, search: Search, cases: list[int]) -> list[Mistake]:
    names = trial.question.returns
    if not names:
        return Inference(trial, None).mistakes()
    wrong = [part for part in range(len(names)) if trial.wrong(cases, part)]
    known = {part: search.explain(cases, part) for part in wrong}
    found = [m for part in wrong for m in known[part]]
    guesses = [m for part in wrong if not known[part] for m in Inference(trial, part).mistakes()]
    found += [m for k, m in enumerate(guesses) if m.key not in [g.key for g in guesses[:k]]]
    if wrong and (right := [name for part, name in enumerate(names) if part not in wrong]):
        message = f"Your `{'`, `'.join(right)}` is right, so look at `{names[wrong[0]]}`."
        found.append(Mistake("one-part", message))
    return found


def _by_case(trial: Trial) -> list[Mistake]:
    if trial.wrong(trial.ordinary):
        return []
    when = trial.cases[trial.wrong()[0]].when
    message = f"Your function is right on ordinary inputs, but not when {when}."
    return [Mistake("edge-case", message)]


def _worked_case(trial: Trial, hidden: bool) -> str:
    """The public example if it goes wrong; else, unless hidden, the smallest case that does."""
    wrong = [k for k in trial.wrong() if trial.values[k] is not FAILED]
    names = trial.question.parameters
    calls = {
        k: "\n    ".join(["", *show_arguments(names, trial.cases[k].arguments)])
        for k in wrong
        if trial.cases[k] is trial.question.example or not hidden
    }
    if not calls:
        return ""
    k = min(calls, key=lambda k: (trial.cases[k] is not trial.question.example, len(calls[k])))
    return (
        f"Work this input by hand, and compare each step with your code:{calls[k]}\n"
        f"You return {show(trial.values[k])}. The right result is {show(trial.expected[k])}."
    )


def _is_starter(trial: Trial) -> bool:
    scope = {**trial.question.reference.__globals__, "np": np}
    exec(trial.question.starter, scope)
    starter = scope[trial.question.id]
    return all(trial.agrees(k, trial.call(starter, *trial.arguments(k))) for k in trial.all)
