"""Explorers against the usual way: `interact`, scikit-learn, a new figure and a PNG.

python benchmarks/explorers.py [kernel] [site] [lab]    (all three by default)
"""

import gzip
import sys
import tempfile
import warnings
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import median
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from IPython.core.pylabtools import print_figure
from playwright.sync_api import sync_playwright
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from timing import timed

from lecture_lib import linear, logistic
from lecture_lib.lessons import discover
from lecture_lib.site import chromium

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from conftest import jupyterlab

SAMPLES = 5
PAIRED = "ch01_overfitting.degree_and_error"
# That explorer, as a lecturer would write it without this library.
USUAL = """
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from lecture_lib import datasets

train, test = datasets.toy_houses(), datasets.toy_houses(200, seed=100)
grid = np.linspace(0.5, 3.5, 240)[:, None]

def fit(degree):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(powers, StandardScaler(), LinearRegression()).fit(*train)

errors = np.array([
    [root_mean_squared_error(y, fit(degree).predict(X)) for X, y in (train, test)]
    for degree in range(1, 12)
])

def usual(degree=3):
    fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3))
    left.scatter(*test, s=5, label="test")
    left.scatter(*train, label="training")
    left.plot(grid, fit(degree).predict(grid))
    left.set(ylim=(0, 600), xlabel="size", ylabel="price")
    right.plot(range(1, degree + 1), errors[:degree], "o-", label=["training", "test"])
    right.set(xlim=(0.5, 11.5), ylim=(0, 100), xlabel="degree", ylabel="error")
    left.legend(loc="lower right")
    right.legend(loc="upper left")
"""


@cache
def gallery():
    return {name: make() for name, make in discover().items()}


def cpu_ms(action, *arguments):
    return 1000 * timed(action, *arguments)[0]


def ours(explorer, position):
    explorer.picture(explorer.frame(position))


def scikit_learn_fits():
    def least_squares(X, y, lambda_=0):
        model = (Ridge(lambda_) if lambda_ else LinearRegression()).fit(X, y)
        return model.coef_, model.intercept_

    def classifier(X, y, lambda_=0):
        model = LogisticRegression(C=1 / lambda_ if lambda_ else np.inf).fit(X, y)
        return model.coef_[0], model.intercept_[0]

    patches = ExitStack()
    patches.enter_context(warnings.catch_warnings(action="ignore"))
    patches.enter_context(mock.patch.object(linear, "fit", least_squares))
    patches.enter_context(mock.patch.object(logistic, "fit", classifier))
    return patches


def least_usual(explorer, position):
    """The least that the usual way must do for this figure: new axes, `draw`, and the PNG.

    It is given the fixed artists and whatever the explorer computed beforehand for nothing.
    """
    plt.close(plt.subplots(1, len(explorer.scene.pieces))[0])
    with explorer.scene.drawn(explorer.values(position)):
        print_figure(explorer.figure, "png", dpi=100)  # What the inline backend calls.


def kernel():
    print("| Explorer | Redraw (ms) | Usual way (ms) | Ratio |\n|---|---|---|---|")
    ratios = []
    for name, make in discover().items():
        explorer = gallery()[name]
        everywhere = list(explorer.positions())
        positions = [everywhere[i] for i in np.linspace(0, explorer.count - 1, SAMPLES, dtype=int)]
        # The first visit to each position, so that no cache of fits can help.
        fast = median(cpu_ms(ours, explorer, position) for position in positions)
        twin = make()
        with scikit_learn_fits():
            slow = median(cpu_ms(least_usual, twin, position) for position in positions)
        ratios.append(slow / fast)
        print(f"| {name} | {fast:.1f} | {slow:.0f} | {slow / fast:.0f}x |")
    print(f"| **Median** | | | **{median(ratios):.0f}x** |")
    print(f"| **Slowest** | | | **{min(ratios):.0f}x** |")

    exec(USUAL, notebook := {})

    def by_hand(degree):
        notebook["usual"](degree)
        print_figure(plt.gcf(), "png")
        plt.close()

    slow = median(cpu_ms(by_hand, degree) for degree in range(1, 12))
    fast = median(cpu_ms(ours, gallery()[PAIRED], [index]) for index in range(11))
    print(f"| {PAIRED}, against a real callback | {fast:.1f} | {slow:.0f} | {slow / fast:.0f}x |\n")


# From the input event until the browser has the new picture's styles and layout.
SWEEP = """() => {
  const times = [], figure = document.querySelector('.explorer svg');
  for (const input of document.querySelectorAll('.explorer input')) {
    for (const share of input.type === 'range' ? [1, 0, 0.25, 0.5, 0.75, 0.1, 0.9] : [0]) {
      const start = performance.now();
      if (input.type === 'range') {
        input.value = Math.round(share * input.max);
        input.dispatchEvent(new Event('input', {bubbles: true}));
      } else input.click();
      figure.getBBox();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def site(page, folder):
    print("| Explorer | Positions | Gzipped (kB) | Input to update: median (ms) | Worst (ms) |")
    print("|---|---|---|---|---|")
    rows = []
    for name, explorer in gallery().items():
        explorer.save(path := folder / f"{name}.html")
        page.goto(path.as_uri())
        times = page.evaluate(SWEEP)
        size = len(gzip.compress(explorer.html().encode())) / 1000
        rows.append((explorer.count, size, median(times), max(times)))
        print("| {} | {} | {:.0f} | {:.1f} | {:.1f} |".format(name, *rows[-1]))
    for title, summary in ("Median", np.median), ("Largest", np.max):
        print(
            "| **{}** | {:.0f} | {:.0f} | {:.1f} | {:.1f} |".format(title, *summary(rows, axis=0))
        )
    print()


# From the key press until the frame after the new picture is in the page and decoded.
WATCH = """([output, selector]) => {
  const picture = () => output.querySelector(selector), old = picture().outerHTML;
  let start;
  addEventListener('keydown', () => start = performance.now(), {capture: true, once: true});
  window.shown = new Promise(done => new MutationObserver(async (_, observer) => {
    if (!picture() || picture().outerHTML === old) return;
    observer.disconnect();
    await picture().decode?.();
    requestAnimationFrame(() => done(performance.now() - start));
  }).observe(output, {subtree: true, childList: true, attributes: true}));
}"""


def lab(page, folder):
    topic, function = PAIRED.split(".")
    cells = [
        f"from lecture_lib.lessons.{topic} import explorers\nexplorers.{function}()",
        f"{USUAL}\nfrom ipywidgets import interact\ninteract(usual, degree=(1, 11));",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "both.ipynb")
    ways = {"Explorer": (".explorer", "svg"), "`interact`": (".widget-interact", "img")}
    times = {way: [] for way in ways}
    with jupyterlab(Path(sys.executable).parent, folder) as running:
        running.run(page, folder / "both.ipynb")
        for key in ["ArrowRight"] * 8 + ["ArrowLeft"] * 8:
            for way, (holder, picture) in ways.items():
                page.locator(f"{holder} {picture}").first.scroll_into_view_if_needed()
                page.evaluate(WATCH, [page.locator(holder).element_handle(), picture])
                page.locator(f"{holder} .noUi-handle").press(key)
                times[way].append(page.evaluate("window.shown"))
                page.wait_for_timeout(200)
    print("| In JupyterLab | Slider to screen: median (ms) | Worst (ms) |\n|---|---|---|")
    for way, measured in times.items():
        print(f"| {way} | {median(measured):.0f} | {max(measured):.0f} |")


if __name__ == "__main__":
    plt.switch_backend("agg")
    parts = sys.argv[1:] or ["kernel", "site", "lab"]
    if "kernel" in parts:
        kernel()
    for part in (part for part in (site, lab) if part.__name__ in parts):
        with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
            page = chromium.launch(playwright).new_page(viewport={"width": 1280, "height": 900})
            page.set_default_timeout(120_000)
            part(page, Path(scratch))
