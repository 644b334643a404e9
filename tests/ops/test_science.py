"""Special functions against mpmath, and linear algebra on hard matrices."""

import math
import random

import mpmath
import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import linalg

from ..support import as_numpy, assert_close

POWERS = [1.2345 * 10.0**k for k in (-300, -30, -8, -3, -1, 0, 1, 2, 4, 9, 16, 150)]
NEGATIVE = [-1e-9, -0.3, -0.999, -1.0001, -2.25, -7.7, -100.3, -123456.7]
BOTH_SIGNS = POWERS + [-x for x in POWERS]
NEAR_1 = [1 - 10.0**-k for k in (1, 5, 15)]


def log_ndtr(x):
    return mpmath.log1p(-mpmath.ncdf(-x)) if x > 0 else mpmath.log(mpmath.ncdf(x))


def hazard(x):
    return mpmath.npdf(x) / mpmath.ncdf(x)


#: Each function, mpmath's version of it and of its derivative, and where to try them.
SPECIAL = {
    "lgamma": (lambda x: mpmath.loggamma(x).real, mpmath.digamma, POWERS + NEGATIVE),
    "digamma": (mpmath.digamma, lambda x: mpmath.psi(1, x), POWERS[1:] + NEGATIVE),
    "erfc": (
        mpmath.erfc,
        lambda x: -2 * mpmath.exp(-x * x) / mpmath.sqrt(mpmath.pi),
        [-30.0, -3.0, -1e-9, 0.5, 6.0, 12.0, 26.0],
    ),
    "log2": (lambda x: mpmath.log(x, 2), lambda x: 1 / (x * mpmath.ln2), POWERS + NEAR_1),
    "log10": (mpmath.log10, lambda x: 1 / (x * mpmath.ln10), POWERS + NEAR_1),
    "asinh": (mpmath.asinh, lambda x: 1 / mpmath.hypot(x, 1), [*BOTH_SIGNS, 1e300]),
    "acosh": (mpmath.acosh, lambda x: (x * x - 1) ** -0.5, [1 + x for x in POWERS[2:]] + [1e300]),
    "atanh": (mpmath.atanh, lambda x: 1 / (1 - x * x), POWERS[:5] + NEAR_1 + [-x for x in NEAR_1]),
    "log_ndtr": (log_ndtr, hazard, [-1e9, -1e3, -38.5, -10.01, -9.99, -1, 0, 1e-9, 2, 9, 30]),
}


@pytest.mark.parametrize("name", SPECIAL)
def test_a_special_function_and_its_slope_agree_with_mpmath(name):
    exact, slope, points = SPECIAL[name]
    x = mp.Value(points)
    y = getattr(mp.special if name == "log_ndtr" else mp, name)(x)
    y.backward()
    with mpmath.workdps(60):
        for found, f in [(y, exact), (x.grad, slope)]:
            expected = [float(f(mpmath.mpf(point))) for point in points]
            np.testing.assert_allclose(as_numpy(found), expected, rtol=1e-12)


@pytest.mark.parametrize("x", [1e-3, 0.7, 5.5, 14.9, 300.0, -0.4, -3.2])
def test_higher_derivatives_of_lgamma_agree_with_mpmath(x):
    f = mp.lgamma
    for order in range(6):
        f = mp.grad(f)
        assert f(x) == pytest.approx(float(mpmath.psi(order, x)), rel=1e-13, abs=0)


def test_the_determinant_has_its_derivatives_at_a_singular_matrix():
    assert mp.gradcheck(linalg.det, [[1, 2, 3], [4, 5, 6], [7, 8, 9]], order=2)
    assert mp.gradcheck(linalg.det, mp.zeros(2, 2), order=2)
    assert list(linalg.slogdet([[1, 2], [2, 4]])) == [0, -math.inf]


def scales(rng, shape, digits):
    return 10.0 ** rng.integers(-digits, digits + 1, shape)


@pytest.mark.parametrize("seed", range(40))
def test_a_matrix_that_is_singular_but_for_rounding_is_refused(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 12)
    rank, digits = rng.integers(1, n), 30 * (seed % 2)
    tall = rng.normal(size=(n + 3, rank)) @ rng.normal(size=(rank, n)) * scales(rng, n, digits)
    square = tall[:n] * scales(rng, (n, 1), digits)
    for call in [
        lambda: linalg.inv(square),
        lambda: linalg.solve(square, np.ones(n)),
        lambda: linalg.lstsq(tall, np.ones(n + 3)),
        lambda: linalg.lstsq(tall.T, np.ones(n)),
    ]:
        with pytest.raises(ValueError, match="singular|rank"):
            call()


@pytest.mark.parametrize("seed", range(40))
def test_a_matrix_that_is_only_badly_scaled_solves(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 9)
    tall, x = rng.normal(size=(n + 3, n)) + 3 * np.eye(n + 3, n), rng.normal(size=n)
    rows, columns = scales(rng, (n, 1), 40), scales(rng, n, 40)
    found = linalg.solve(tall[:n] * rows * columns, tall[:n] @ x * rows[:, 0])
    assert_close(found * columns, x, 1e-10)
    assert_close(linalg.lstsq(tall * columns, tall @ x).solution * columns, x, 1e-10)


def test_hilbert_matrices_solve_while_they_have_a_digit_left():
    def hilbert(n):
        return [[1 / (i + j + 1) for j in range(n)] for i in range(n)]

    assert_close(linalg.inv(hilbert(8))[0, 0], 64, 1e-6)
    with pytest.raises(ValueError, match="singular to working precision"):
        linalg.inv(hilbert(14))


@pytest.mark.parametrize("scale", [1e-200, 1.0, 1e200])
def test_eigh_copes_with_equal_eigenvalues_and_any_scale(scale):
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0]
    a = turn * [-2, 0, 0, 1, 1, 5] @ turn.T
    values, vectors = linalg.eigh(a * scale)
    assert_close(values / scale, [-2, 0, 0, 1, 1, 5])
    assert_close(vectors.T @ vectors, np.eye(6))
    assert_close(vectors * (values / scale) @ vectors.T, a)


def frequencies(draws, count):
    return mp.one_hot(draws, count).float().mean(0).tolist()


def test_draws_have_the_chances_that_they_should():
    random.seed(0)
    near = pytest.approx
    assert frequencies(mp.multinomial([1, 0, 3], 4000, True), 3) == near([0.25, 0, 0.75], abs=0.03)
    assert frequencies(mp.randint(-1, 2, (4000,)) + 1, 3) == near([1 / 3] * 3, abs=0.03)
    first = [mp.randperm(3)[0] for _ in range(2000)]
    assert frequencies(first, 3) == near([1 / 3] * 3, abs=0.04)
    pairs = mp.multinomial(mp.tensor([1, 1, 2]).expand(4000, 3), 2)
    assert not (pairs[:, 0] == pairs[:, 1]).any()
    assert frequencies(pairs[:, 1], 3) == near([1 / 3] * 3, abs=0.03)  # 1/4 * 1/3 + 1/2 * 1/2


def test_rounding_and_remainders_at_the_edges():
    assert mp.round([1e308, 0.125, -2.5], decimals=2).tolist() == [1e308, 0.12, -2.5]
    seven = mp.array([7]).sum()
    assert seven // 0 == math.inf and math.isnan(seven % 0) and (-seven % 2, seven // 2) == (1, 3)
