"""Figures: the SVG shows what matplotlib would, and fits its page."""

import itertools
import re
from xml.etree import ElementTree

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from explorer_tools import differing_pixels, full_drawing, on_screen
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, Ellipse

from lecture_lib import figures
from lecture_lib.figures import colors, panels, show

X = np.linspace(0, 1, 30)
POINTS = np.random.default_rng(0).random((40, 2))
GRID = np.add.outer(np.sin(4 * X), np.cos(5 * X))
DRAWINGS = {
    "lines": lambda ax: (ax.plot(X, X**2, "--", X, 1 - X, "s:"), ax.step(X, X / 2), ax.grid()),
    "dots": lambda ax: (ax.scatter(*POINTS.T), ax.plot(*POINTS.T[::-1], "o", mfc="none")),
    "coloured dots": lambda ax: ax.scatter(*POINTS.T, c=POINTS[:, 0], s=200 * POINTS[:, 1]),
    "faint dots": lambda ax: ax.scatter(*POINTS.T / 9, alpha=0.3, linewidths=0),
    "bars": lambda ax: (ax.bar([1, 2], [3, -1], yerr=0.5, label="w"), ax.legend(loc="upper right")),
    "shapes": lambda ax: (ax.add_patch(Circle((0, 0), 0.5)), ax.add_patch(Ellipse((1, 1), 1, 0.3))),
    "band": lambda ax: (ax.fill_between(X, X, X**3, alpha=0.3), ax.axvspan(0.1, 0.2, color="0.8")),
    "contours": lambda ax: (ax.contourf(X, X, GRID), ax.contour(X, X, GRID, [0.5])),
    "image": lambda ax: ax.figure.colorbar(ax.imshow(GRID[::6, ::5]), ax=ax),
    "arrow": lambda ax: ax.annotate("a < b", (0.2, 0.2), (0.6, 0.7), arrowprops={"width": 2}),
    "log": lambda ax: (ax.loglog(X, X**2, "o-"), ax.twinx().plot(X, -X)),
    "gaps": lambda ax: ax.plot([0, 1, 2, 3, 4, 5, 6], [0, 1, np.nan, 1, 0, np.inf, 1], "o-"),
}


def shown(page, fig):
    page.set_content(show(fig, "Alt.")._repr_html_())


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_browser_shows_what_matplotlib_draws(page, name):
    fig, ax = panels()
    DRAWINGS[name](ax)
    shown(page, fig)
    (seen, seen_labels), (expected, labels) = on_screen(page, fig), full_drawing(fig)
    assert differing_pixels(seen, expected) <= 40
    assert seen_labels == labels


def test_the_comparison_notices_one_dot(page):
    fig, ax = panels()
    ax.set(xlim=(0, 1), ylim=(0, 1))
    shown(page, fig)
    ax.plot(0.5, 0.5, "o")
    assert differing_pixels(on_screen(page, fig)[0], full_drawing(fig)[0]) > 40


@pytest.mark.parametrize("far", [1e7, 1e30, 1e300])
def test_far_values_run_off_the_edge(page, far):
    def figure(top):
        fig, ax = panels()
        ax.set(xlim=(0, 4), ylim=(0, 1))
        ax.plot([0.5, 1, 1.5], [0.5, top, 0.5], "o-")
        ax.fill_between([2, 2.5], 0.2, top)
        figures.plot_weights(ax, [0, 0, top])
        ax.text(1, top, "lost")
        return fig

    shown(page, far_figure := figure(far))
    show(near_figure := figure(1e3), "Alt.")
    assert differing_pixels(on_screen(page, far_figure)[0], full_drawing(near_figure)[0]) <= 40


BOOK_COLUMN = 684  # Pixels, in a window of 1280.


def labelled(count):
    fig, _ = panels(count)
    for ax in fig.axes:
        ax.semilogx([1e-4, 1e4], [0, 12345], label="Validation error (한글)")
        ax.set(xlabel="Penalty $\\lambda$ on $w_1^2$ 한글", ylabel="Price ($1000)")
        ax.set_title("A title that is a good deal too long for one narrow panel of a figure")
        ax.legend()
    return fig


@pytest.mark.parametrize(("count", "columns"), [(1, 1), (2, 2), (3, 3), (4, 2)])
def test_panels_are_legible_on_a_desktop_and_a_phone(page, count, columns):
    shown(page, labelled(count))
    for width, expected, least in (BOOK_COLUMN, columns, 1.1), (346, 1, 0.95):
        page.set_viewport_size({"width": width, "height": 900})
        found = page.locator(".figure-panel").evaluate_all(
            """panels => panels.map(panel => {
              const matrix = panel.querySelector('text').getScreenCTM(), box = panel.viewBox.baseVal;
              const start = new DOMPoint(box.x, box.y).matrixTransform(matrix);
              const end = new DOMPoint(box.x + box.width, box.y + box.height).matrixTransform(matrix);
              const cut = [...panel.querySelectorAll('text')].filter(text => {
                const r = text.getBoundingClientRect();
                return r.left < start.x - 1 || r.right > end.x + 1 || r.top < start.y - 1 || r.bottom > end.y + 1;
              });
              return {left: Math.round(start.x), right: end.x, point: 10 * matrix.a, cut: cut.length};
            })"""  # noqa: E501
        )
        assert len({panel["left"] for panel in found}) == expected
        assert all(p["point"] >= least and p["right"] <= width and not p["cut"] for p in found)


def test_ink_and_paper_follow_the_theme(page):
    shown(page, labelled(1))
    for ink, paper in (
        ("rgb(1, 2, 3)", "rgb(250, 250, 250)"),
        ("rgb(220, 220, 220)", "rgb(9, 9, 9)"),
    ):
        theme = f"--pst-color-text-base:{ink};--pst-color-background:{paper}"
        page.evaluate("css => document.body.style = css", theme)
        fill = "node => getComputedStyle(node).fill"
        assert page.locator("text").first.evaluate(fill) == ink
        assert page.locator("path").first.evaluate(fill) == paper


def test_output_is_repeatable_and_leaves_the_page_and_matplotlib_alone():
    settings = dict(matplotlib.rcParams)
    html = show(labelled(2), "It's <b> & more.").html()
    assert html == show(labelled(2), "It's <b> & more.").html()
    svg = ElementTree.fromstring(html)[0]
    assert (svg.get("role"), svg.get("aria-label")) == ("img", "It's <b> & more.")
    assert " id=" not in html and "<style" not in html
    assert repr(dict(matplotlib.rcParams)) == repr(settings)


@pytest.mark.parametrize("projection", [None, "polar", "3d"])
def test_a_pyplot_figure_is_shown_once(projection):
    fig, ax = plt.subplots(subplot_kw={"projection": projection})
    ax.plot([0, 1], [1, 2], color="#123456")
    fig.suptitle("Above all")
    html = show(fig, "Alt.").html()
    assert "#123456" in html and "Above all" in html
    assert not plt.fignum_exists(fig.number)


def test_a_large_scatter_is_compact():
    fig, ax = panels()
    ax.scatter(*np.random.default_rng(0).random((2, 3000)), alpha=0.3)
    html = show(fig, "Alt.").html()
    assert len(re.findall("h0", html)) == 3000 and len(html) < 3000 * 30


def test_mistakes_are_named():
    fig, (ax, _) = panels(2)
    with pytest.raises(ValueError, match="alt must"):
        show(fig, " ")
    with pytest.raises(TypeError, match="Figure"):
        show(ax, "Alt.")
    with pytest.raises(ValueError, match="1 to 6"):
        panels(0)
    fig.suptitle("Both")
    with pytest.raises(ValueError, match="set_title"):
        show(fig, "Alt.")


def test_the_boundary_and_contours_lie_where_the_function_says():
    _, ax = panels()
    ax.set(xlim=(-2, 2), ylim=(-3, 3))
    boundary = figures.plot_boundary(ax, lambda P: 5 * ((P**2).sum(axis=1) - 1))
    rings = figures.plot_contours(ax, lambda u, v: u**2 + v**2, levels=[1])
    for line in boundary, rings:
        radii = np.hypot(*line.get_xydata().T)
        assert np.isfinite(radii).sum() > 50
        np.testing.assert_allclose(radii[np.isfinite(radii)], 1, atol=0.005)
    pixels = full_drawing(ax.figure)[0].astype(int)
    for point, redder in ((0, 0), False), ((1.8, 2.5), True):
        column, row = 2 * ax.transData.transform(point)
        red, _, blue = pixels[-round(row), round(column)]
        assert (red > blue) == redder


def test_a_fit_spans_a_log_axis_evenly():
    _, ax = panels()
    ax.set(xscale="log", xlim=(1e-3, 1e3))
    x, y = figures.plot_fit(ax, lambda X: 2 * X[:, 0]).get_data()
    np.testing.assert_allclose(x, np.geomspace(1e-3, 1e3, len(x)))
    np.testing.assert_allclose(y, 2 * x)


def linear_rgb(color):
    rgb = np.array(to_rgb(color))
    return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
VISION = {  # Machado, Oliveira and Fernandes's simulation matrices, at full severity.
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


@pytest.mark.parametrize("vision", VISION)
def test_colours_that_share_a_panel_can_be_told_apart(vision):
    def lab(color):
        x, y, z = np.cbrt(
            TO_XYZ @ (VISION[vision] @ linear_rgb(color)).clip(0) / TO_XYZ.sum(axis=1)
        )
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    regression = [colors.TRAIN, colors.TEST, colors.MODEL, colors.TRUTH, colors.PENALTY]
    for group in regression, [colors.NEGATIVE, colors.POSITIVE, colors.MODEL]:
        for one, other in itertools.combinations(group, 2):
            assert np.linalg.norm(lab(one) - lab(other)) > 20, (one, other)


def test_colours_stand_out_on_light_and_dark_pages():
    for color in [*colors.SERIES, colors.NEGATIVE, colors.POSITIVE]:
        light, own, dark = (TO_XYZ[1] @ linear_rgb(c) + 0.05 for c in ("white", color, "#14181e"))
        assert light / own >= 3 and own / dark >= 3, color
