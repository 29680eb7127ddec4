"""The keys of chapter 19, found again by plain loops and finite differences."""

import math

import numpy as np
from scipy.optimize import approx_fprime


def forward_by_hand(x, u, c, w, b):
    return b + sum(w[k] * math.tanh(u[k] * x + c[k]) for k in range(2))


def count_parameters(n, K):
    return sum((inputs + 1) * outputs for inputs, outputs in [(n, K), (K, 1)])


def slope_passed_back(x, a, w, b, y):
    def cost(theta):
        return (theta[0] * math.tanh(theta[1] * x + math.atanh(a)) + b - y) ** 2 / 2

    here = np.array([w, 0.0])
    return tuple((approx_fprime(here, cost, 1e-6) + approx_fprime(here, cost, -1e-6)) / 2)


def when_to_stop(steps, validation):
    _, best = min(zip(validation, steps, strict=True))
    return best, "overfits" if validation[-1] > validation[-2] else "more steps"


def decay_of_an_idle_unit(alpha, lambda_, m, steps, start):
    u = start
    for _ in range(steps):
        u -= alpha * (lambda_ / m * u)
    return u, start


def dropout_by_hand(chance, off, a, w, b):
    stays = [k for k in range(3) if k + 1 != off]
    return b + sum(w[k] * a[k] / (1 - chance) for k in stays), b + np.dot(w, a)


def penalty_under_adam(w, size, alpha, r):
    with_l2 = np.mean([w - alpha * (noise + r * w) / size for noise in (-size, size)])
    with_decay = np.mean([(1 - alpha * r) * w - alpha * noise / size for noise in (-size, size)])
    return w - with_l2, "L2" if with_l2 < with_decay else "AdamW"
