"""The progress page, and the backup of all of a reader's work. No test here lets Python load."""

import json

import pytest
from browsing import says
from playwright.sync_api import expect
from runner_tools import NAME, open_assignment, open_chapter, without_python, write

PREFIX = "lecture:/course/ "
ANSWER = f"answer/{NAME}/linear_cost"


@pytest.fixture
def progress(site, page):
    without_python(page)
    page.goto(f"{site.url}exercises/progress.html")
    return page


def record(text, **more):
    return json.dumps(
        {"version": 1, "text": text, **more}, separators=(",", ":"), ensure_ascii=False
    )


def hold(page, records):
    """Make these the browser's only records."""
    page.evaluate(
        "all => { localStorage.clear(); Object.assign(localStorage, all) }",
        {PREFIX + key: text for key, text in records.items()},
    )
    page.reload()


def held(page):
    found = page.evaluate("({ ...localStorage })").items()
    ours = {key.removeprefix(PREFIX): text for key, text in found if key.startswith(PREFIX)}
    return {key: text for key, text in ours.items() if not key.startswith("uncopied/")}


def back_up(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Back up my work").click()
    started.value.save_as(path)
    return path


def restore(page, path, outcome="Restored"):
    page.locator(".runner-status").evaluate("last => last.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restore a backup").click()
    chooser.value.set_files(path)
    says(page.locator(".runner-status"), outcome)


def test_where_i_stopped_what_i_did_and_what_is_next(site, progress):
    page = open_chapter(site, progress)
    page.locator(".prediction").first.get_by_label("A.").check()
    page.locator(".quiz .right input").first.check()
    signs = {"next": '"finished":true', "why-b-is-left-out": "why-b-is-left-out"}
    for anchor, sign in signs.items():
        page.locator(f"#{anchor}").evaluate("it => it.scrollIntoView({ behavior: 'instant' })")
        page.wait_for_function(
            "sign => Object.values(localStorage).join().includes(sign)", arg=sign
        )
    page.goto(f"{site.url}exercises/progress.html")
    row = page.locator("[data-chapter$='03-l2-cost']")
    expect(row).to_have_attribute("data-state", "read")
    says(row, "1 of 2 predictions")
    assert "1 of" in row.inner_text().partition("quiz questions")[0]
    says(page.locator("#onward"), "Next: 4.")
    assert page.locator("#other-saved-work").count() == 0
    page.locator("#onward").get_by_role("link", name="Why b is left out").click()
    expect(page).to_have_url(f"{site.url}chapters/03-l2-cost.html#why-b-is-left-out")


def test_a_backup_brings_everything_back(progress, tmp_path):
    work = {
        ANSWER: record("<img src=x onerror=fail()> 한글"),
        "cell/chapters/07-vectorization/0123456789ab": record("<img src=x onerror=fail()>"),
        "problem/3-shrunk-weight": record("", attempts=[[5, False]]),
        "prediction/chapters/03-l2-cost/0123456789ab": record("A"),
        "student": record("s1"),
        "damaged": '{"version":1,"text":"cut sho',
    }
    hold(progress, work)
    file = back_up(progress, tmp_path / "backup.json")
    hold(progress, {})
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))  # From Notepad.
    restore(progress, file)
    restore(progress, file)
    assert held(progress) == work
    says(progress.locator("#other-saved-work"), "<img src=x")
    assert progress.locator("article img").count() == 0


def test_restoring_loses_nothing_that_is_here(progress, tmp_path):
    problem = "problem/3-shrunk-weight"
    hold(progress, {ANSWER: record("old"), problem: record("", attempts=[[5, True]], solved=True)})
    file = back_up(progress, tmp_path / "backup.json")
    here = {ANSWER: record("new"), problem: record("", attempts=[[9, False]])}
    hold(progress, here | {"student": record("s1")})
    restore(progress, file, "What you had is kept")
    now = {key: json.loads(text) for key, text in held(progress).items()}
    assert sorted(one["text"] for one in now.values()) == ["", "new", "old", "s1"]
    assert now[problem]["attempts"] == [[5, True], [9, False]] and now[problem]["solved"]
    says(progress.locator("#other-saved-work summary"), "Your answer to “")


def test_a_wrong_file_is_named_and_changes_nothing(progress, tmp_path):
    hold(progress, work := {ANSWER: record("mine")})
    whole = back_up(progress, tmp_path / "backup.json").read_text()
    for text, reason in [
        (whole[:-20], "cut short"),
        ('{"cells": []}', "Load a notebook"),
        ("", "not a backup"),
        (whole.replace('"version": 1', '"version": 2'), "newer version"),
        ("null", "not a backup"),
        (json.dumps(json.loads(whole) | {"records": {"a": record("a"), "b": 1}}), "damaged"),
        (" " * 21_000_000, "limit"),
    ]:
        (tmp_path / "wrong.json").write_text(text)
        restore(progress, tmp_path / "wrong.json", reason)
    assert held(progress) == work


def test_work_that_is_in_no_file_prompts_a_download(site, progress, tmp_path):
    progress.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page = open_assignment(site, progress)
    write(page, "idle_weight", "3")
    says(page.locator(".runner-total"), "only in this browser")
    assert page.evaluate("window.asked")
    page.clock.install(time=page.evaluate("Date.now()") / 1000 + 2 * 86_400)
    back_up(open_chapter(site, page), tmp_path / "backup.json")
    expect(page.get_by_role("button", name="Back up my work")).to_be_hidden()
