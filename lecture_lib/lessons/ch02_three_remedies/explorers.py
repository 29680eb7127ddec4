"""Explorers for chapter 2: three ways to repair the degree-11 fit."""

import numpy as np

from lecture_lib import datasets
from lecture_lib.explorers import Choice, Explorer, Slider, Toggle, explore, lambda_slider
from lecture_lib.figures import colors, panels, plot_data, plot_fit, plot_weights
from lecture_lib.lessons.shared.house_fits import TEST, TRAIN, Curve, describe, errors, up_to
from lecture_lib.lessons.shared.house_panels import (
    bar_axes,
    error_axes,
    error_bars,
    error_curves,
    error_legend,
    house_axes,
)

COUNTS = (12, 14, 16, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500)


def number_of_examples() -> Explorer:
    """The number of training houses against the curve and the two errors."""
    degrees = (11, 1)
    samples = {m: datasets.toy_houses(m) for m in COUNTS}
    curves = {d: {m: Curve.fit(samples[m], up_to(d)) for m in COUNTS} for d in degrees}
    both = {d: np.array([errors(curves[d][m], samples[m]) for m in COUNTS]) for d in degrees}

    fig, (left, right) = panels(2)
    house_axes(left)
    error_axes(right)
    right.set(xscale="log", xlim=(9, 600), xlabel="training houses m (log scale)")
    right.set_xticks([12, 25, 50, 100, 200, 500], ["12", "25", "50", "100", "200", "500"])
    right.minorticks_off()
    error_legend(right, "upper right")

    def draw(m: int, degree: int) -> str:
        plot_fit(left, curves[degree][m])
        look = {"markersize": 5 * (12 / m) ** 0.2, "mew": 0, "zorder": 3 if m < 100 else 1}
        left.plot(*samples[m], "o", color=colors.TRAIN, **look)
        reached = COUNTS.index(m) + 1
        error_curves(right, COUNTS[:reached], both[degree][:reached])
        return describe(*both[degree][reached - 1])

    alt = (
        "With more houses, the degree-11 curve stops swinging and its two errors meet near 25. "
        "The test error of the straight line stays near 42."
    )
    houses = Slider("Houses", COUNTS, start=25)
    return explore(fig, draw, alt, m=houses, degree=Choice("Degree", degrees))


def features_to_keep() -> Explorer:
    """The chosen powers of size against the curve and the two errors."""
    groups = {"x": [1], "x²": [2], "x³": [3], "x⁴ to x⁷": [4, 5, 6, 7], "x⁸ to x¹¹": [8, 9, 10, 11]}
    powers_of = {f"from_{powers[0]}": powers for powers in groups.values()}
    toggles = {key: Toggle(name, start=True) for key, name in zip(powers_of, groups, strict=True)}

    fig, (left, right) = panels(2)
    house_axes(left, held_out=TEST)
    plot_data(left, *TRAIN)
    bar_axes(right)

    def draw(**kept: bool) -> str:
        powers = [power for key, on in kept.items() if on for power in powers_of[key]]
        # With nothing kept, the constant x⁰ and a penalty leave only b.
        curve = Curve.fit(TRAIN, powers) if powers else Curve.fit(TRAIN, [0], lambda_=1)
        plot_fit(left, curve)
        both = errors(curve)
        error_bars(right, *both)
        return f"{len(powers)} of 11 features kept. {describe(*both)}"

    alt = (
        "Keeping only x, x² and x³ gives a smooth curve and the lowest test error. "
        "Keeping every power overfits, and keeping only one underfits."
    )
    return explore(fig, draw, alt, **toggles)


def smaller_weights() -> Explorer:
    """λ against the degree-11 curve and the sizes of its weights."""
    floor = -2  # The bars show log₁₀|w|, and start from this exponent.
    ticks = {"0.01": -2, "1": 0, "100": 2, "10⁴": 4, "10⁶": 6, "10⁸": 8, "10¹⁰": 10}

    fig, (left, right) = panels(2)
    house_axes(left, held_out=TEST)
    plot_data(left, *TRAIN)
    right.set(xlim=(0.4, 11.6), xticks=up_to(11), xlabel="power of size")
    right.set(ylim=(0, 11 - floor), ylabel="size of its weight (log scale)")
    right.set_yticks([exponent - floor for exponent in ticks.values()], list(ticks))

    def draw(lambda_: float) -> str:
        curve = Curve.fit(TRAIN, up_to(11), lambda_)
        plot_fit(left, curve)
        plot_weights(right, np.log10(np.abs(curve.w)) - floor)
        return describe(*errors(curve))

    alt = (
        "As λ rises, the weights shrink but do not reach 0. The curve first becomes smooth, "
        "and then becomes flat."
    )
    return explore(fig, draw, alt, lambda_=lambda_slider(1e-12, 1e4, count=17, label="Penalty λ"))
