"""Logistic regression: choose coordinates in which Newton's method is fast and accurate."""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import basis, pencil
from lecture_lib.solvers.columns import norms, offset, scales, triangle
from lecture_lib.solvers.design import Design
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.kernel import Kernel
from lecture_lib.solvers.newton import Newton, not_converged
from lecture_lib.solvers.notices import progress

_MAX_CHANGES = 100


@np.errstate(all="ignore")
def path(X: Array, y: Array, lambdas: Array, standardize: bool = False) -> Fits:
    """The fit for each λ, for labels y of 0 and 1."""
    require_both_classes(y)
    fast = _wide if X.shape[1] >= len(X) else _tall
    return fast(X, y, lambdas, standardize) or _orthogonal(X, y, lambdas, standardize)


def require_both_classes(y: Array) -> None:
    """Raise if y has one class: b is not penalized, so no λ would keep it finite."""
    if y.min() == y.max():
        raise ValueError(
            f"y has only the class {y[0]:g}, so there is no finite optimum for any λ; "
            "include examples of both classes"
        )


def _tall(X: Array, y: Array, lambdas: Array, standardize: bool) -> Fits | None:
    """On the columns as they are, shifted if they have large offsets."""
    origin = offset(X)
    X = X - origin if origin.any() else X
    theta = _descend(X, y, lambdas, scales(X) if standardize else np.ones(len(origin)))
    return None if theta is None else Fits.through(theta[:, 1:], origin, theta[:, 0])


def _wide(X: Array, y: Array, lambdas: Array, standardize: bool) -> Fits | None:
    """On m columns L with LLᵀ = XXᵀ, which give the same scores at the same penalty."""
    kernel = Kernel(X, standardize)
    if not (centred := kernel.centred()):
        return None
    K = centred.K
    if not pencil.solve(K, y)[1] * K.diagonal().max() * centred.drift < pencil.LOSS_LIMIT:
        return None
    L = np.asarray(np.linalg.cholesky(K))
    theta = _descend(L, y, lambdas, np.ones(len(L)))
    if theta is None:
        return None
    alpha: Array = np.asarray(np.linalg.solve(L.T, theta[:, 1:].T)).T
    alpha -= alpha.mean(axis=1, keepdims=True)
    level = theta[:, 0] + theta[:, 1:] @ L.mean(axis=0) - alpha @ centred.means
    return kernel.fits(alpha, level, lambdas)


def _descend(Z: Array, y: Array, lambdas: Array, price: Array) -> Array | None:
    """A row θ = (b, w) for each λ, from the largest down; None if Z is too ill-conditioned."""
    newton = Newton(Z, y, pencil.Penalty(np.eye(len(price) + 1), np.append(0, price)))
    theta = np.empty((len(lambdas), len(price) + 1))
    for k in progress(np.argsort(-lambdas), "Fitting λ"):
        if not newton.minimize(lambdas[k]):
            return None
        theta[k] = newton.theta
    return theta


def _orthogonal(X: Array, y: Array, lambdas: Array, standardize: bool) -> Fits:
    """In the coordinates of `basis`, changed whenever the rows that matter make them poor."""
    design = Design(X, np.zeros(len(y)), standardize)
    design.unit[-1] = 1  # Scores have no units.

    def start(C: Array, u: Array | None) -> Newton:
        return Newton(basis.transformed(design.A, C[:, 1:]), y, basis.penalty(design, C), u)

    C = basis.coordinates(design)
    newton, (theta, lost) = start(C, None), np.empty((2, len(C), len(lambdas)))
    for k in progress(np.argsort(-lambdas), "Fitting λ"):
        for _ in range(_MAX_CHANGES):
            if newton.minimize(lambdas[k]):
                break
            U = _straighten(newton, lambdas[k] ** 0.5 * design.price[:, None] * C)
            C = C @ np.linalg.inv(U)
            newton = start(C, U @ newton.theta)
        else:
            raise not_converged()
        theta[:, [k]], lost[:, [k]] = basis.restored(C, newton.theta[:, None])
    return basis.finish(design, C, theta, lost, lambdas)


def _straighten(newton: Newton, penalty_root: Array) -> Array:
    """The unit triangle U such that the Hessian is diagonal in the coordinates U·θ."""
    root = 0.5 / np.cosh(newton.margin / 2)
    A = np.vstack([np.column_stack([root, newton.Z * root[:, None]]), penalty_root])
    R = triangle(np.vstack([A, np.diag(basis.EPSILON * norms(A))]))
    U = R / R.diagonal()[:, None]
    if not np.isfinite(U).all():
        raise not_converged()
    return U
