"""The keys of chapter 2, found again from what the reader is shown."""

import numpy as np
import sympy
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler


def more_specimens(noise, train, test):
    if train[-1] < 1.2 * noise < test[-1] - 10:
        return "Yes: the model overfits", noise
    assert test[-1] - train[-1] <= 2
    return "No: the model underfits", round((train[-1] + test[-1]) / 2)


def which_features(n, counts, test):
    kept = counts[test.argmin()]
    return kept, np.sum(np.arange(n) >= kept)


def two_thermocouples(w_a, w_b, drift, wild):
    readings = np.array([[500, 500], [620, 620]])
    fit = "equally" if np.array_equal(readings @ w_a, readings @ w_b) else "Model"
    w = {"A": w_a, "B": w_b}[wild]
    return fit, abs(w @ [500 + drift, 500] - w @ [500, 500])


def which_matters_more(w1, w2, sigma1, sigma2):
    w, sigma, mu, z = sympy.symbols("w sigma mu z")
    X = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]]) * [sigma1, sigma2] + [0.4, 450]
    model = LinearRegression().fit(StandardScaler().fit_transform(X), X @ [w1, w2])
    return sympy.diff(w * (mu + sigma * z), z), ["carbon", "temperature"][abs(model.coef_).argmax()]


def standardize_by_hand(low, high, new):
    return StandardScaler().fit([[low], [low], [high], [high]]).transform([[new]]).item()


def choose_a_remedy(train, noise, situation):
    if train > 2 * noise:
        return "better features"
    if "No more" not in situation:
        return "more examples"
    return "few features" if "only three" in situation else "penalty"
