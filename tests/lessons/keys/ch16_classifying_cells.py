"""The keys of chapter 16, found again with SciPy, SymPy and lists of examples."""

import numpy as np
import sympy
from scipy.special import logit
from scipy.stats import bernoulli

a, c, p = sympy.symbols("a c p")
(THRESHOLD,) = sympy.solve(c * p - a * (1 - p), p)


def beat_the_baseline(percent, loss):
    baseline = float(bernoulli.entropy(percent / 100))
    return baseline, "Better" if loss < baseline else "Worse"


def read_the_calibration(said, seen):
    slope, shift = np.polyfit(logit(said), logit(seen), 1)
    if abs(np.log(slope)) > 0.4:
        return "too sure" if slope < 1 else "not sure enough"
    return "too high" if shift < -0.5 else "calibrated"


def rare_cracks(cracked, found, false_alarms):
    truth = np.arange(1000) < cracked
    alarm = np.isin(np.arange(1000), [*range(found), *range(1000 - false_alarms, 1000)])
    return 100 * alarm[truth].mean(), 100 * truth[alarm].mean()


def scrap_or_ship(scrap, failure, chance):
    costs = {"Scrap": scrap * (1 - chance), "Ship": failure * chance}
    return THRESHOLD, min(costs, key=costs.get)
