"""What the explorer tests share: a sample explorer, and matplotlib's own drawing as an oracle."""

import html
import io
import re
from collections import Counter

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image
from scipy import ndimage

from lecture_lib.explorers import Choice, Slider, Steps, Toggle, explore
from lecture_lib.figures import panels
from lecture_lib.figures.svg import Renderer

ZOOM = 2  # Screen pixels to a point.


def sample(alt="A wave and its height."):
    """An explorer with one control of each kind."""
    fig, (left, right) = panels(2)
    left.set(xlim=(0, 6), ylim=(-4, 4), xlabel="x", ylabel="y")
    right.set(xlim=(0, 4), ylim=(0, 4), xlabel="Step", ylabel="Height")
    x = np.linspace(0, 6, 50)

    def draw(height, step, wave, flip):
        left.plot(x, (-height if flip else height) * wave(x + step))
        right.plot(step, height, "o")
        return f"{height} {step} {wave.__name__} {flip}"

    return explore(
        fig,
        draw,
        alt,
        height=Slider("Height", [1, 2, 3], start=2, format="{} m"),
        step=Steps("Phase", range(4)),
        wave=Choice("Wave", {"sine": np.sin, "cosine": np.cos}),
        flip=Toggle("Flip"),
    )


def open_saved(page, explorer, folder):
    explorer.save(folder / "explorer.html")
    page.goto((folder / "explorer.html").as_uri())


def move_to(page, position):
    """Set the controls of the page's only explorer."""
    for control, index in zip(page.locator(".explorer-control").all(), position, strict=True):
        inputs = control.locator("input")
        kind = inputs.first.get_attribute("type")
        if kind == "range":
            inputs.fill(str(index))
        elif kind == "radio":
            inputs.nth(index).check()
        else:
            inputs.set_checked(bool(index))


class AggWithoutText(RendererAgg):
    """matplotlib's rasterizer. The browser's font is another, so labels are listed, not drawn."""

    def __init__(self, figure):
        super().__init__(*np.rint(figure.bbox.size).astype(int), figure.dpi)
        self.labels, self.metrics = [], Renderer(figure)
        # The general methods, unlike Agg's, do not round to whole pixels.
        del self.draw_markers, self.draw_path_collection

    def draw_path(self, gc, *arguments):
        gc.set_snap(False)
        super().draw_path(gc, *arguments)

    def get_text_width_height_descent(self, s, prop, ismath):
        return self.metrics.get_text_width_height_descent(s, prop, ismath)

    def draw_text(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
        if not ismath and abs(x) + abs(y) < 1e5:
            self.labels.append(s)


def full_drawing(figure):
    """The whole figure as matplotlib draws it: its pixels and its labels."""
    dpi = figure.dpi
    figure.set_dpi(72 * ZOOM)
    try:
        renderer = AggWithoutText(figure)
        figure.draw(renderer)
    finally:
        figure.set_dpi(dpi)
    return np.asarray(renderer.buffer_rgba())[..., :3], Counter(renderer.labels)


def on_screen(page, figure):
    """The same of the page's only figure."""
    width = figure.get_figwidth() * 72 * ZOOM
    page.set_viewport_size({"width": round(width) + 50, "height": 1000})
    picture = page.locator(".lecture-figure")
    picture.evaluate(
        "(node, css) => node.style = css",
        f"position:fixed;inset:0 auto auto 0;margin:0;background:white;width:{width}px;"
        f"--figure-zoom:{ZOOM}",
    )
    clip = {"x": 0, "y": 0, "width": width, "height": figure.get_figheight() * 72 * ZOOM}
    png = page.screenshot(clip=clip, style="text { visibility: hidden }")
    labels = re.findall(r"<text [^>]*>([^<]+)</text>", picture.inner_html())
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")), Counter(
        map(html.unescape, labels)
    )


def differing_pixels(first, second):
    """How many pixels differ by more than smoothing and a shift of one pixel can explain."""
    height, width, _ = np.minimum(first.shape, second.shape)
    assert np.abs(np.subtract(first.shape, second.shape)).max() <= 1
    first, second = (
        ndimage.gaussian_filter(image[:height, :width].astype(np.float32), (1.5, 1.5, 0))
        for image in (first, second)
    )
    wrong = False
    for one, other in (first, second), (second, first):
        wrong |= one < ndimage.minimum_filter(other, (3, 3, 1)) - 16
        wrong |= one > ndimage.maximum_filter(other, (3, 3, 1)) + 16
    return int(wrong.any(axis=2).sum())


def compare(page, explorer, position):
    """Check the open page at `position` against a full drawing of that position."""
    move_to(page, position)
    seen, seen_labels = on_screen(page, explorer.figure)
    with explorer.scene.drawn(explorer.values(position)) as readout:
        expected, labels = full_drawing(explorer.figure)
    assert page.locator("[role=status]").text_content() == readout
    assert seen_labels == labels
    # One missing dot of the usual size is about 100 pixels.
    assert differing_pixels(seen, expected) <= 40, position
    page.locator(".lecture-figure").evaluate("node => node.style = ''")
