"""The last step, without points: the answers at work on real data."""

from lecture_lib.questions.normal_equation.opening import assignment

assignment.text(
    """
    ## Your functions on real spectra

    This step has no points. It calibrates on 60 real samples of meat, and tests on the other 155.
    There are 101 parameters and only 60 samples, so λ = 0 has no single solution. All channels have
    the same unit, so we do not standardize them.

    Before you run the cells, predict: what do the weights look like when λ is almost 0?
    """
)
assignment.code(
    """
    from lecture_lib import datasets

    spectra, fat = datasets.meats()
    order = np.random.default_rng(0).permutation(len(fat))
    analysed, unseen = order[:60], order[60:]

    def test_error(fit, strength):
        w, b = fit(spectra[analysed], fat[analysed], strength)
        return np.sqrt(np.mean((spectra[unseen] @ w + b - fat[unseen]) ** 2))

    print("Root mean squared test error, in percent fat")
    print(f"Always the mean: {np.std(fat[unseen]):.1f}")
    print("      λ   plain  smooth")
    for strength in [1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 1, 100]:
        plain = test_error(normal_equation, strength)
        smooth = test_error(smooth_fit, strength)
        print(f"{strength:7g}{plain:8.2f}{smooth:8.2f}")
    """,
    needs=["normal_equation", "smooth_fit"],
)
assignment.code(
    """
    from lecture_lib.figures import colors, panels, show

    fig, axes = panels(2)
    fits = [("Almost no penalty", normal_equation, 1e-10), ("Smooth", smooth_fit, 1e-2)]
    for ax, (title, fit, strength) in zip(axes, fits):
        weights = fit(spectra[analysed], fat[analysed], strength)[0]
        ax.plot(np.linspace(850, 1050, 100), weights, color=colors.WEIGHT)
        ax.set(title=title, xlabel="Wavelength (nm)", ylabel="Weight")
    show(fig, "Unpenalized weights are huge and jagged; smooth ones form a few broad peaks.")
    """,
    needs=["normal_equation", "smooth_fit"],
    draws=True,
)
assignment.text(
    """
    A good λ brings the error down to about a quarter of the error of guessing the mean. The two
    penalties predict about equally well at their best, but the smooth one suffers less from a λ
    that is too large.

    Now compare the two vertical axes. With almost no penalty, neighbouring channels get huge
    weights of opposite sign, which magnify the noise. The smooth weights form a curve that a
    chemist can read. Chapter 15 returns to these spectra, and chooses λ without the test set.
    """
)
