"""Kernels that factor a symmetric matrix. They read only its lower triangle."""

import math

from .._portable.hints import Rows, Shape
from .._portable.precision import EPSILON
from .._portable.standard import hypot, sumprod
from .layout import map_at_depth, swap_outer
from .linalg import all_dots, each_matrix
from .systems import unit_rows

MAX_SWEEPS = 60  # of Jacobi's method, which seldom needs more than 10


def cholesky_of(a: Rows) -> Rows:
    lower: Rows = []
    for i, given in enumerate(a):
        row: "list[float]" = []
        for above, x in zip(lower, given):
            row.append((x - sumprod(row, above[:-1])) / above[-1])
        left = given[i] - sumprod(row, row)
        if not left > 0.0:
            raise ValueError(
                "cholesky: the matrix is not positive definite, "
                f"as its leading {i + 1} by {i + 1} block shows"
            )
        lower.append(row + [math.sqrt(left)])
    return [row + [0.0] * (len(a) - len(row)) for row in lower]


def cholesky_rows(rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(cholesky_of, rows, len(shape) - 2)


def mirrored(a: Rows) -> Rows:
    return [row[:i] + column[i:] for i, (row, column) in enumerate(zip(a, swap_outer(a)))]


def turn(rows: Rows, p: int, q: int, cosine: float, sine: float) -> None:
    first, second = rows[p], rows[q]
    rows[p] = [cosine * x - sine * y for x, y in zip(first, second)]
    rows[q] = [sine * x + cosine * y for x, y in zip(first, second)]


def rotate(a: Rows, vectors: Rows, p: int, q: int) -> None:
    """Make `a[p][q]` zero by a rotation of two rows and the same two columns, in place."""
    first, second, coupling = a[p][p], a[q][q], a[p][q]
    ratio = (second - first) / (2.0 * coupling)
    tangent = math.copysign(1.0, ratio) / (abs(ratio) + hypot(ratio, 1.0))
    cosine = 1.0 / hypot(tangent, 1.0)
    turn(a, p, q, cosine, cosine * tangent)
    turn(vectors, p, q, cosine, cosine * tangent)
    a[p][p], a[q][q] = first - tangent * coupling, second + tangent * coupling
    a[p][q] = a[q][p] = 0.0
    for row, x, y in zip(a, a[p], a[q]):
        row[p], row[q] = x, y


def quotients(a: Rows, vectors: Rows) -> Rows:
    """`v @ a @ v` for each row `v`. For an eigenvector of length 1, that is its eigenvalue."""
    return list(map(sumprod, all_dots(vectors, mirrored(a)), vectors))


def eigenvectors_of(given: Rows) -> Rows:
    """Jacobi's method: rotate until nothing that matters is left off the diagonal."""
    a, n = mirrored(given), len(given)
    if not all([math.isfinite(x) for row in a for x in row]):
        raise ValueError("eigh: the matrix holds an inf or a nan")
    vectors = unit_rows(n)
    pairs = [(p, q) for p in range(n) for q in range(p + 1, n)]
    for _ in range(MAX_SWEEPS):
        is_done = True
        for p, q in pairs:
            if abs(a[p][q]) > EPSILON * math.sqrt(abs(a[p][p])) * math.sqrt(abs(a[q][q])):
                rotate(a, vectors, p, q)
                is_done = False
        if is_done:
            break
    vectors = [v if max(v, key=abs) > 0.0 else [0.0 - x for x in v] for v in vectors]
    return swap_outer([vectors[i] for _, i in sorted(zip(quotients(given, vectors), range(n)))])


def eigenvector_rows(rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(eigenvectors_of, rows, len(shape) - 2)


def eigenvalue_rows(a: Rows, vectors: Rows, shape: Shape, same: Shape) -> Rows:
    def of_one(a: Rows, vectors: Rows) -> Rows:
        return quotients(a, swap_outer(vectors))

    return each_matrix(of_one, a, vectors, len(shape), len(shape))
