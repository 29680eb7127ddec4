"""Simulated measurements, for the chapters on lasso, double descent and diffusion."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data
from lecture_lib.datasets.examples import CREDIT

MAX_ROWS = 100_000
ADDITIVE_EFFECTS = (30.0, -20.0, 12.0) + (0.0,) * 17
BOLTZMANN = 8.617e-5  # eV/K


def additives(m: int = 30, seed: int = 0) -> Data:
    """m alloys with standardized amounts of 20 additives; only the first three change strength.

    The strength is 400 + `ADDITIVE_EFFECTS`·x MPa, plus normal noise of deviation 15 MPa.

    >>> additives().X.shape
    (30, 20)
    """
    m, rng = _checked(m, seed)
    X = rng.standard_normal((m, len(ADDITIVE_EFFECTS)))
    strength = 400 + X @ ADDITIVE_EFFECTS + 15 * rng.standard_normal(m)
    names = tuple(f"additive {j + 1}" for j in range(X.shape[1]))
    return Data(X, strength, names, "strength (MPa)", CREDIT)


def sensors(m: int = 40, seed: int = 0) -> Data:
    """m specimens read by 400 sensors, each a noisy blend of the same 20 hidden properties.

    The target is a noisy sum of the hidden properties. Features and target have variance near 1.
    The seed changes the specimens; the sensors stay the same.

    >>> sensors().X.shape
    (40, 400)
    """
    m, rng = _checked(m, seed)
    blends = np.random.default_rng([0, 1]).standard_normal((20, 400))
    importance = 0.85 ** np.arange(20)
    hidden = rng.standard_normal((m, 20)) * importance / np.linalg.norm(importance)
    X = 0.8 * hidden @ blends + 0.6 * rng.standard_normal((m, 400))
    hardness = 0.95 * hidden.sum(axis=1) + 0.3 * rng.standard_normal(m)
    names = tuple(f"sensor {j + 1}" for j in range(400))
    return Data(X, hardness, names, "hardness (standardized)", CREDIT)


def true_diffusion(T: ArrayLike) -> Array:
    """D in m²/s at T kelvin, by the Arrhenius law with D₀ = 3×10⁻⁵ m²/s and Q = 2 eV."""
    return 3e-5 * np.exp(-2 / (BOLTZMANN * np.asarray(T, dtype=float)))


def furnace_runs(m: int = 8, seed: int = 0) -> Data:
    """`true_diffusion` at m temperatures from 1000 to 1350 K, with a scatter of about 10%.

    >>> furnace_runs().X.ravel()[:3]
    array([1000., 1050., 1100.])
    """
    m, rng = _checked(m, seed)
    T = np.linspace(1000, 1350, m)
    D = true_diffusion(T) * np.exp(0.1 * rng.standard_normal(m))
    return Data(T[:, None], D, ("temperature (K)",), "diffusion coefficient (m²/s)", CREDIT)


def _checked(m: int, seed: int) -> tuple[int, np.random.Generator]:
    rng = np.random.default_rng(arguments.count("seed", seed, minimum=0))
    return arguments.count("m", m, maximum=MAX_ROWS), rng
