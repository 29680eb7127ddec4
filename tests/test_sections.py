"""Feedback follows its section through edits of the chapters, or fails aloud."""

import re
import subprocess
import sys

import pytest
from docutils.nodes import make_id

from lecture_lib import packing, sections
from lecture_lib.site.copying import copy_course

FEEDBACK = """
from lecture_lib import check
from lecture_lib.book import quiz
def linear_cost(X, y, w, b, lambda_):
    return (sum((X @ w + b - y) ** 2) + lambda_ * (w @ w + b**2)) / (2 * len(y))
print(check("linear_cost", linear_cost).message, quiz("03-l2-cost").data)
"""


def feedback_after(edit, folder, name="chapters/03-l2-cost.md"):
    copy_course(folder)
    chapter = folder / name
    chapter.write_text(edit(chapter.read_text("utf-8")), "utf-8")
    command = [sys.executable, "-c", FEEDBACK]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_feedback_follows_a_section_when_another_is_inserted(tmp_path):
    def insert(text):
        text = re.sub(r"(?m)^## 3\.(\d)", lambda match: f"## 3.{int(match[1]) + 1}", text)
        return text.replace("## 3.2", "## 3.1 A new start\n\n## 3.2")

    shown = feedback_after(insert, tmp_path).stdout
    assert "See section 3.5 (Why b is left out)" in shown
    assert "changes when they do. See section 3.3." in shown


def test_feedback_never_points_at_a_chapter_that_is_left_out(tmp_path):
    def leave_out(toc):
        return toc.replace("- file: chapters/03", "# - file: chapters/03")

    shown = feedback_after(leave_out, tmp_path, "_toc.yml").stdout
    assert "penalty" in shown and "See section" not in shown and "03-l2-cost.html" not in shown


def test_a_chapter_that_a_pattern_lists_is_in_the_book(tmp_path):
    def by_pattern(toc):
        return toc.replace("- file: chapters/03-l2-cost", "- glob: chapters/03*")

    assert "See section 3.4" in feedback_after(by_pattern, tmp_path, "_toc.yml").stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("## 3.4 Why b is left out", "## 3.4 Why b is spared", "Did you mean '3#why-b-is-spared'"),
        ("## 3.4", "## 3.4 Not renumbered\n\n## 3.4", "share one number"),
    ],
)
def test_a_changed_title_or_a_repeated_number_is_an_error(tmp_path, old, new, cause):
    assert cause in feedback_after(lambda text: text.replace(old, new), tmp_path).stderr


@pytest.mark.parametrize("title", ["10-fold validation", "Naïve Bayes", "Why λ/2m?", "R² and m×n"])
def test_an_anchor_is_the_id_that_the_page_gives_its_heading(title):
    assert sections.Section("20.1", title, "20-new").anchor == make_id(f"20.1 {title}")


def test_the_package_names_only_real_sections_and_none_by_number():
    for name, content in packing.files(["*"]).items():
        if name.endswith((".py", ".toml")) and not name.endswith("sections.py"):
            text = content.decode()
            for reference in re.findall(r"\b\d+#[a-z][\w-]+", text):
                assert sections.find(reference).name == reference
            assert not re.findall(r'(?:[Ss]ection[ =]"?|See )\d+\.\d', text), name
