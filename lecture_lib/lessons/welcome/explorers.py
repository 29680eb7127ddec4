"""The Welcome page's explorer: the whole course in one picture."""

from lecture_lib.explorers import Explorer, Slider, explore, lambda_slider
from lecture_lib.figures import panels, plot_data, plot_fit
from lecture_lib.lessons.shared.house_fits import TEST, TRAIN, Curve, errors, up_to
from lecture_lib.lessons.shared.house_panels import bar_axes, error_bars, house_axes

_NEAR_THE_NOISE = 35  # The prices' noise is 25, so no model can do much better than this.


def overfit_and_repair() -> Explorer:
    """The degree and λ against a curve through 12 houses, and its error on new ones."""
    fig, (left, right) = panels(2, height=2.7)
    house_axes(left, held_out=TEST)
    plot_data(left, *TRAIN)
    bar_axes(right)

    def draw(lambda_: float, degree: int) -> str:
        curve = Curve.fit(TRAIN, up_to(degree), lambda_)
        train, test = errors(curve)
        plot_fit(left, curve)
        error_bars(right, train, test)
        numbers = f"Error {train:.0f} on the training houses, {test:.0f} on new ones."
        return f"{_verdict(train, test)}. {numbers}"

    alt = (
        "A flexible curve passes through 12 houses and predicts new houses badly. "
        "A small penalty λ makes it smooth and accurate. A large one makes it flat."
    )
    penalty = lambda_slider(1e-10, 1e3, count=14, label="Penalty λ")
    return explore(fig, draw, alt, lambda_=penalty, degree=Slider("Degree", up_to(11), start=11))


def _verdict(train: float, test: float) -> str:
    if test < _NEAR_THE_NOISE:
        return "Just right"
    return "Overfit" if test > 3 * train else "Underfit"
