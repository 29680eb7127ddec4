"""Every problem of the book, imported by Moodle's and Canvas's rules, and then answered."""

import re
from decimal import Decimal

import importers
import pytest
from bs4 import BeautifulSoup

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion
from lecture_lib.checks.short_answers import formulas
from lecture_lib.exams import canvas_qti, moodle_xml, online
from lecture_lib.exams.dealing import Hand, deal
from lecture_lib.exams.model import Exam, Task
from lecture_lib.problems import bank
from lecture_lib.problems.authoring import problem
from lecture_lib.problems.model import prompt

CHAPTERS = bank.chapters()


@problem("3.1", minutes=5)
def awkward(p):
    """All that the two formats treat specially."""
    tiny = p.pick(2, 4, 5) / 3e6
    p.text(r"Is $a < b$ & <b>c</b> ]]> {1:x}?")
    p.number("Tiny?", tiny, {r"Not $\frac{a}{b}$ ~ #1 & $\{x\}$.": 0, "Nor a < b\\": -tiny})
    p.number("Four places?", 0.99953, {"No.": 1}, decimals=4)
    p.number("Large?", 1234567.0, {"No.": 1})
    p.number("Nothing?", 0.0, {"No.": 1})
    p.choice("Which?", "2 < 3", {"=a~b": "It's #2.", r"%50% $\frac{1}{2}$": "}", "a &": "&"})
    p.formula("Size?", "abs(w)", {"Wrong below 0.": "w", "Wrong above 0.": "-w"}, symbols="w")
    p.solution("1 < 2")


def quick(p):
    return Hand([p.draw(1)], [p.draw(1)], [])


def exam_of(problems, hand=quick, title="Midterm"):
    return Exam(title, 50, 1, [Task(p, hand(p)) for p in problems])


def words(html):
    text = BeautifulSoup(html, "html.parser").get_text()
    return " ".join(text.replace(r"\displaystyle ", "").split())


def check_page(question):
    for html in question.html, question.solution:
        assert html.count(r"\(") == html.count(r"\)")
        assert not re.search(r"\$\S*[\\_^]\S*\$|\[\[\d+#|:NUMERICAL:|:MULTICHOICE", html)
    for image in BeautifulSoup(question.html, "html.parser").select("img"):
        assert question.files[image["src"]].startswith(b"\x89PNG") and image["alt"]


def check_answers(part, field, scale=1, names_mistakes=True):
    def shown(markdown):
        return words(moodle_xml.PROSE.inline(markdown))

    assert sum(answer.right for answer in field.answers) == 1
    if isinstance(part, ChoiceQuestion):
        found = {words(a.text): (a.right, words(a.feedback)) for a in field.answers}
        assert found == {
            shown(text): (k == part.answer, shown(part.wrong[k].message) if k in part.wrong else "")
            for k, text in part.options.items()
        }
        return
    leeway = part.leeway(part.answer)
    for off in (0, -0.99, 0.99) if leeway > 1e-8 * max(1, abs(part.answer)) else (0,):
        assert field.mark(f"{(part.answer + off * leeway) * scale:.12g}").right
    for off in -2, 2:
        found = field.mark(f"{(part.answer + off * max(leeway, 1e-7 / scale)) * scale:.14g}")
        assert not (found and found.right)
    for value, why in part.wrong:
        found = field.mark(f"{value * scale:.12g}")
        if names_mistakes:
            assert (found.right, words(found.feedback)) == (False, shown(why.message))
        else:
            assert found is None


def check_both(exam):
    groups = online.groups(exam)
    categories = importers.moodle(moodle_xml.bank(exam, groups))
    settings, picked = importers.canvas(canvas_qti.package(exam, groups))
    assert sum(questions[0].inputs[0].points for questions in picked) == exam.points
    assert (settings["available"], settings["hide_results"]) == ("false", "always")
    for group, questions in zip(groups, categories.values(), strict=True):
        by_part = [picked.pop(0) for _ in group.points]
        for variant, whole, *singles in zip(group.variants, questions, *by_part, strict=True):
            assert [field.points for field in whole.inputs] == group.points
            assert all(part.note in whole.html for part in variant.parts)
            for question in whole, *singles:
                check_page(question)
                assert ("<img" in question.html) == bool(variant.image)
            for k, (part, single) in enumerate(zip(variant.parts, singles, strict=True)):
                check_answers(part, whole.inputs[k])
                scale = re.search(r"Multiply your answer by ([\d,]+),", single.html)
                scale = int(scale[1].replace(",", "")) if scale else 1
                check_answers(part, single.inputs[0], scale, names_mistakes=False)
                for needed in [*variant.steps[:k], prompt(part)]:
                    assert canvas_qti.PROSE.inline(needed) in single.html
                assert r"\[" not in single.html.replace(r"\\[", "")
    assert not picked
    return groups, categories


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_platform_marks_every_problem_as_the_book_does(chapter):
    check_both(exam_of(bank.chapter(chapter).values()))


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_so_it_does_in_many_variants(chapter):
    check_both(exam_of(bank.chapter(chapter).values(), lambda p: deal(p, 7, 2, 20)))


def test_special_characters_and_extreme_numbers_survive():
    groups, categories = check_both(exam_of([awkward], title='Fall/Spring <&> "1"'))
    ((*_, title, name),) = categories
    assert title.startswith('Fall/Spring <&> "1"') and name == "01 3-awkward"
    assert "Is \\(a < b\\) & <b>c</b> ]]>" in words(next(iter(categories.values()))[0].html)
    # No one value of w exposes both mistakes, so the formula becomes a choice.
    assert isinstance(groups[0].variants[0].parts[-1], ChoiceQuestion)


def test_a_formula_is_asked_for_its_value_at_the_point_that_is_shown():
    problems = [p for p in bank.everything().values() if not p.draw(1).figure]
    exam, count = exam_of(problems), 0
    for task, group in zip(exam.tasks, online.groups(exam), strict=True):
        for old, new in zip(task.hand.variants[0].parts, group.variants[0].parts, strict=True):
            assert not isinstance(old, FormulaQuestion) or "(a formula in" not in prompt(new)
            if isinstance(old, FormulaQuestion) and not isinstance(new, ChoiceQuestion):
                shown = re.findall(r" = (\S+)\$", new.text.partition("its value at")[2])
                point = dict(zip(old.symbols, map(float, shown), strict=True))
                value = formulas.parse(old.answer, list(old.symbols)).at(point)
                assert new.answer == pytest.approx(value)
                count += 1
    assert count >= 5


def test_canvas_scales_only_what_four_decimals_cannot_hold():
    tiny, _, large, zero, *_ = map(canvas_qti.interval, awkward.draw(1).parts[:4])
    assert (tiny.scale, large.scale, zero) == (10**6, 1, (Decimal(0), Decimal(0), 1))
