"""Special functions, under the names of `torch.special`."""

from .._portable.lazy import hand_out as _hand_out

_HOMES = {
    "ops.elementary": "expm1 log1p",
    "ops.gamma": "digamma",
    "ops.normal": "erf erfc log_ndtr",
}
__getattr__, __dir__ = _hand_out("special", _HOMES)
