"""The last steps: the answers at work on real data, and a report in words."""

from lecture_lib.questions.capstone.opening import assignment

# For self-study, where nobody marks it, set this to False and run `lecture handouts`.
REPORT_IS_MARKED = True

assignment.text(
    """
    ## Before you deliver: where do your models fail?

    This step has no points. A held-out error is a promise about samples *like the training
    samples*. One day a customer will bring something else. So we test each of your functions
    twice: on a random fifth of the data, and on the fifth with the highest targets. In the second
    test, the training rows hold no very strong concrete and no very fat meat.

    Before you run the cell, predict: how much does the RMSE grow? Will the predictions be too
    high or too low?
    """
)
assignment.code(
    """
    def stress_test(name, data, groups, predict):
        level = np.bincount(groups, data.y) / np.bincount(groups)
        highest = level[groups] > np.quantile(level[groups], 0.8)
        chance = np.isin(
            np.arange(len(groups)), selection.grouped_split(groups, 0.2)[1]
        )
        for kind, new in [("random", chance), ("highest", highest)]:
            f = predict(data.X[~new], data.y[~new], groups[~new], data.X[new])
            error = f - data.y[new]
            rmse = np.mean(error**2) ** 0.5
            print(f"{name:<9}{kind:<8}{rmse:6.1f}{error.mean():+12.1f}")

    print("data     fifth     RMSE  mean error")
    concrete, meats = datasets.concrete(), datasets.meats()
    stress_test("concrete", concrete, concrete.groups, concrete_strength)
    samples = np.unique(meats.X, axis=0, return_inverse=True)[1].ravel()
    stress_test("meat", meats, samples, lambda X, y, _, new: meat_fat(X, y, new))
    """,
    needs=["concrete_strength", "meat_fat"],
)
assignment.text(
    """
    Your numbers depend on your models. With ours, both errors are much larger on the highest
    fifth, and the predictions there are too low on average. Cross-validation gave no warning,
    because every fold was like the others.
    """
)

REPORT = """
    So finish as a professional would. Write three sentences for the laboratory: the error to
    expect, the baseline that it improves on, and the range of samples for which you promise it.
    """
if REPORT_IS_MARKED:
    assignment.written(
        "report",
        title="Your report to the laboratory",
        points=3,
        text=REPORT,
        rubric=[
            "1 point: an RMSE with its unit, measured on held-out data and not on training rows.",
            "1 point: a named baseline, with its error on the same rows.",
            "1 point: the promise is limited to samples like those in training, and warns that "
            "very strong concrete or very fat meat is predicted worse.",
        ],
    )
else:
    assignment.text(REPORT)
