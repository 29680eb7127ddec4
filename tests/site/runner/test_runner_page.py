"""Running, stopping and reading results in the page."""

from axe_playwright_python.sync_playwright import Axe
from browsing import reload, says, settle
from playwright.sync_api import expect
from runner_tools import (
    COST,
    GRADIENT,
    LINEAR,
    NAME,
    box,
    check,
    open_assignment,
    outlast,
    python_held_back,
    stop_the_clock,
    verdict,
    write,
    written,
)


def requested(page):
    names = []
    page.context.on("request", lambda request: names.append(request.url))
    return names


def heavy(names):
    return [name for name in names if "pyodide" in name or name.endswith((".zip", "worker.js"))]


def test_by_keyboard_alone_and_nothing_loads_before(site, page):
    names = requested(page)
    open_assignment(site, page)
    expect(box(page, "linear_cost").locator(".cm-editor")).to_be_visible()
    keys, passed_through = page.keyboard, []
    where = "document.activeElement.closest('.runner')?.dataset.question"
    for _ in range(200):
        keys.press("Tab")
        passed_through.append(page.evaluate(where))
        if passed_through[-1] == "huge_lambda":
            break
    assert "linear_cost" in passed_through and passed_through[-1] == "huge_lambda"
    assert (
        heavy(names) == []
        and page.evaluate("Object.keys(localStorage).join()").count("answer") == 0
    )
    with python_held_back(page):
        keys.type(LINEAR.questions["huge_lambda"].answer)
        keys.press("Enter")
        expect(box(page, "huge_lambda").locator("progress")).to_be_visible()
    assert verdict(page, "huge_lambda")[0] and heavy(names)
    while page.evaluate("document.activeElement.ariaLabel") != "Your code for question 2":
        keys.press("Shift+Tab")
    keys.press("Control+a")
    keys.type("def linear_cost(X, y, w, b, lambda_):\n")
    keys.type("e = X @ w + b - y\n")
    keys.press("Shift+Tab")
    keys.press("Tab")
    keys.type("return (e @ e + lambda_ * w @ w) / (2 * len(y)")
    keys.press("ArrowLeft")  # Neither this nor "/" may reach the theme's shortcuts.
    keys.type(")")
    for key in "Escape", "Tab", "Enter":
        keys.press(key)
    assert verdict(page, "linear_cost")[0], written(page, "linear_cost")


def test_output_errors_and_text_stay_text(site, page):
    open_assignment(site, page)
    cost = box(page, "linear_cost")
    markup = "<img src=x onerror=fail()></textarea></script> $x$ 한글"
    write(page, "linear_cost", f"{COST}\nprint({markup!r})\n6 * 7")
    cost.get_by_role("button", name="Run").click()
    says(cost.locator(".runner-output"), f"{markup}\n42\nOn the example, linear_cost returns 11.3")
    assert cost.locator("[data-passed]").count() == 0
    raising = f"def linear_cost(X, y, w, b, lambda_):\n    print('m', len(y))\n    {{}}[{markup!r}]"
    passed, message = check(page, "linear_cost", raising)
    assert not passed and markup in message and "line 3" in message
    assert "m 3" in cost.locator(".runner-output").inner_text()
    reload(page)
    assert markup in verdict(page, "linear_cost")[1] and written(page, "linear_cost") == raising
    assert page.locator("article img[src=x]").count() == 0
    long = COST + "".join(f"\nunused_{k} = {k}" for k in range(130))
    assert check(page, "linear_cost", long)[0]
    assert not check(page, "linear_cost", "x = 1")[0]
    assert written(page, "linear_cost") == "x = 1"


def test_a_pass_lasts_until_the_answer_or_what_it_uses_changes(site, page):
    open_assignment(site, page)
    later = "per_weight_gradient"
    assert check(page, "linear_cost", COST)[0]
    assert "linear_gradient" in check(page, later, LINEAR.questions[later].solution)[1]
    write(page, "linear_gradient", GRADIENT)
    assert check(page, later)[0]
    write(page, "linear_gradient", GRADIENT + " + 1")
    says(box(page, later).get_by_role("status"), "Check it again")
    assert page.locator("[data-passed]").count() == 1
    page.goto(f"{site.url}exercises/progress.html")
    expect(page.locator("li[data-question=linear_cost]")).to_have_attribute("data-state", "passed")
    expect(page.locator(f"li[data-question={later}]")).to_have_attribute(
        "data-state", "not checked"
    )
    page.go_back()
    settle(page)
    write(page, "linear_cost", COST + " + 1")
    expect(page.locator("[data-passed]")).to_have_count(0)


def test_endless_loops_and_crashes(site, page):
    stop_the_clock(open_assignment(site, page))
    endless = "while True:\n    try: print('again')\n    except: pass"
    passed, message = outlast(page, "linear_cost", endless)
    assert not passed and "stopped" in message and written(page, "linear_cost") == endless
    assert len(box(page, "linear_cost").locator(".runner-output").inner_text()) < 21_000
    assert check(page, "linear_gradient", GRADIENT)[0]
    box(page, "linear_cost").get_by_role("button", name="Run").click()
    says(box(page, "linear_cost").locator(".runner-output"), "again")
    box(page, "linear_cost").get_by_role("button", name="Stop").click()
    says(box(page, "linear_cost").get_by_role("status"), "Stopped")
    # A crash in something that an answer depends on costs only that statement.
    write(page, "linear_cost", "import os\nk = 1\nk = k or 0\nk += os._exit(1)")
    assert check(page, "linear_gradient", GRADIENT + " * k")[0]
    assert "linear_cost" in box(page, "linear_gradient").locator(".runner-output").inner_text()


def test_a_failed_download_is_reported_and_can_be_tried_again(site, page):
    open_assignment(site, page)
    for name in "pyodide.asm.wasm", "python_stdlib.zip", "lecture_lib.zip":
        page.context.route(f"**/{name}", lambda route: route.fulfill(status=404))
        box(page, "linear_cost").get_by_role("button", name="Check").click()
        says(box(page, "linear_cost").get_by_role("status"), "could not be loaded")
        page.context.unroute(f"**/{name}")
    assert check(page, "linear_cost", COST)[0]


def test_from_a_file(site, page):
    open_assignment(site, page)
    page.goto((site.folder / f"exercises/{NAME}.html").as_uri())
    expect(page.get_by_text("opened as a file")).to_be_visible()
    assert page.get_by_role("button", name="Check").count() == 0


def test_axe_finds_nothing(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    open_assignment(site, page)
    check(page, "huge_lambda", LINEAR.questions["huge_lambda"].answer)
    check(page, "linear_cost", f"{COST} + 1  # Wrong.\nprint('wide ' * 50)")
    for ours in ".runner, .runner-tools", ".runner-progress":
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-theme", scheme)
            page.wait_for_function("document.getAnimations().length === 0")
            results = Axe().run(page, context=ours)
            assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.goto(f"{site.url}exercises/progress.html")


def test_stop_leaves_a_pass_standing(site, page):
    open_assignment(site, page)
    assert check(page, "linear_cost", COST)[0]
    reload(page)
    with python_held_back(page):
        for name in "Check", "Stop":
            box(page, "linear_cost").get_by_role("button", name=name).click()
    says(box(page, "linear_cost").get_by_role("status"), "Stopped")
    assert verdict(page, "linear_cost")[0]
