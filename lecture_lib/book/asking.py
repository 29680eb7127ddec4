"""The cells that show a chapter's problems and its quiz."""

from IPython.display import HTML, display

from lecture_lib.figures.display import asset, is_static
from lecture_lib.problems import bank, markup, prepared
from lecture_lib.problems.prose import NOTEBOOK, SITE


def show_problem(id: str) -> None:
    """Show a problem, such as "3-shrunk-weight": as widgets in a notebook, as HTML on the site."""
    problem = bank.find(id)
    if is_static():
        shown = {
            "text/html": markup.form(problem, problem.draw(0), SITE) + prepared.script(problem)
        }
    else:
        from lecture_lib.problems.widget import ProblemWidget

        style = _style("figures/figure.css", "problems/problem.css")
        # ipywidgets 7 has no `_repr_mimebundle_`. The HTML is for viewers that run no widgets.
        view = {"version_major": 2, "model_id": ProblemWidget(problem, style).box.model_id}
        shown = {
            "application/vnd.jupyter.widget-view+json": view,  # type: ignore[dict-item]
            "text/html": style + markup.form(problem, problem.draw(0), NOTEBOOK),
        }
    display(shown | {"text/plain": f"<Problem: {problem.title}>"}, raw=True)


def quiz(name: str) -> HTML:
    """The quiz of chapters/NAME.md. Choosing an option shows why it is right or wrong."""
    number = name.partition("-")[0]
    problems = bank.chapter(int(number)).values() if number.isdecimal() else ()
    if not (questions := [problem for problem in problems if problem.fixed]):
        folder = f"lecture_lib/lessons/ch{name.replace('-', '_')}"
        raise ValueError(f"there is no quiz named {name!r}; it would be {folder}/quiz.toml")
    if is_static():
        return HTML(markup.quiz(questions, SITE) + "".join(map(prepared.script, questions)))
    return HTML(_style("problems/problem.css") + markup.quiz(questions, NOTEBOOK))


def _style(*names: str) -> str:
    return f"<style>{''.join(map(asset, names))}</style>"
