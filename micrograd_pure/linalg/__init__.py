"""Linear algebra, under the names of `torch.linalg`."""

from .._portable.lazy import hand_out as _hand_out

_HOMES = {
    "ops.systems": "inv lstsq solve solve_triangular",
    "ops.determinants": "det slogdet",
    "ops.symmetric": "cholesky eigh",
}
__getattr__, __dir__ = _hand_out("linalg", _HOMES)
