"""A page of the site, changed so that it works on paper."""

from collections.abc import Iterable
from itertools import count
from urllib.parse import urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

_SCREEN_ONLY = (
    ".headerlink, .slides-link, [class^=runner], noscript, link, style, "
    "script:not(.explorer script)"
)


def for_paper(article: Tag) -> None:
    """Remove editors and scripts, unfold boxes, and move the answers to the chapter's end."""
    for tag in article.select(_SCREEN_ONLY):
        tag.extract()
    if article.select(".assignment-code"):
        _assignment(article)
    for fold in article.select("details.hide"):
        # Code that only draws is left out; code that later cells call is kept.
        draws = fold.parent and fold.parent.select(".lecture-figure") and "def " not in fold.text
        fold.replace_with(*([] if draws else fold.select(":scope > div")))
    if problems := article.select(".problem"):
        article.append(_key("Answers to “Your turn”", map(_problem, count(1), problems)))
    for fold in article.select("details"):
        fold.name = "div"
        fold["class"] = "admonition unfolded"
        for title in fold.select(":scope > summary"):
            title.name = "p"
            title["class"] = "admonition-title"
    for quiz in article.select(".quiz"):
        quiz.insert(0, _parsed("<p>The answers are at the end of the chapter.</p>"))
        article.append(_key("Answers to the quiz", map(_quiz_question, quiz.select("fieldset"))))


def _assignment(article: Tag) -> None:
    """Name the notebook in place of its link, and move the hints to the end, out of sight."""
    for offer in article.select("p:has(> a.download)"):
        name = str(offer.select("a.download")[0]["href"]).rpartition("/")[2]
        offer.string = f"Answer on the course's site, or in {name}. Hints follow the last question."
    hints = ""
    for question in article.select("section:has(> h2):has(> details.fold)"):
        hints += f"<h3>{question.select('h2')[0].decode_contents()}</h3>"
        hints += "".join(str(hint.extract()) for hint in question.select(":scope > details.fold"))
    article.append(_parsed(f'<section class="hints"><h2>Hints</h2>{hints}</section>'))


def _problem(number: int, problem: Tag) -> str:
    """Number the problem and take out its controls. What is returned goes into the key."""
    problem.select(".problem-title b")[0].string = f"Your turn {number}."
    for control in problem.select(".buttons, .reading, [role=status], summary, input[type=text]"):
        control.extract()
    letters = " ".join(_letter(choice)[0] for choice in problem.select("fieldset"))
    solution = problem.select(".worked")[0].extract()
    solution.select("p, div")[0].insert(0, _parsed(f"{letters} "))
    return solution.decode_contents()


def _quiz_question(question: Tag) -> str:
    return "".join(_letter(question))


def _letter(choice: Tag) -> tuple[str, str]:
    """Letter the options and take out their explanations. Gives those of the right option."""
    right = "", ""
    for option in choice.select(".option"):
        (radio,), (why,) = option.select("input"), option.select(".why")
        letter = f"<b>({radio['value']})</b>"
        radio.replace_with(_parsed(letter))
        why.extract().select("b")[0].extract()
        if option.css.match(".right"):
            right = letter, why.decode_contents()
    return right


def _key(title: str, answers: Iterable[str]) -> Tag:
    items = "".join(f"<li>{answer}</li>" for answer in answers)
    heading = f'<p class="admonition-title">{title}</p>'
    return _parsed(f'<div class="admonition unfolded">{heading}<ol>{items}</ol></div>')


def _parsed(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser")


def anchor(page: str, fragment: str = "") -> str:
    """The id, in the one long document, of a page of the site or of a place in it.

    >>> anchor("chapters/03-l2-cost.html", "quiz")
    'chapters/03-l2-cost:quiz'
    """
    return f"{page.removesuffix('.html')}:{fragment}"


def relink(article: Tag, page: str, printed: set[str], site: str) -> None:
    """Point links at the printed pages. A link to anything else in the site becomes plain text."""
    for tag in article.select("[id]:not(svg *)"):
        tag["id"] = anchor(page, str(tag["id"]))
    article["id"] = anchor(page)
    for link in article.select("a[href]"):
        target, fragment = urldefrag(urljoin(page, str(link["href"])))
        if target in printed:
            link["href"] = f"#{anchor(target, fragment)}"
        elif not urlsplit(target).scheme:
            link.unwrap()
    for image in article.select("img[src]"):
        image["src"] = urljoin(f"{site}/{page}", str(image["src"]))
