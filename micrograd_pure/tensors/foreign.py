"""How a tensor answers the habits of PyTorch, NumPy and `math`. A board does without this."""

import sys

from .._portable.explaining import Lacking, with_advice
from .._portable.hints import Any, Function

#: The attributes of PyTorch's tensors on which `advice.py` has something to say.
LACKING = (
    "add_ addcdiv_ addcmul_ bool cholesky cholesky_solve clamp_ clamp_max clamp_min clip copy_ "
    "cpu cuda det device div_ double dtype equal expand_as fill_ ge grad_fn gt half index_put "
    "index_select int inverse is_leaf isclose isinf le lerp_ logdet logical_and logical_not "
    "logical_or long lt mT masked_fill_ masked_select median mm movedim mul_ mv nan_to_num "
    "new_full new_ones new_tensor new_zeros nonzero normal_ numpy register_hook relu_ "
    "repeat_interleave requires_grad_ reshape_as retain_grad scatter scatter_ scatter_add "
    "squeeze_ sub_ swapaxes take_along_dim to type type_as uniform_ unsqueeze_ view_as zero_"
)
_OPERATORS = {"subtract": "sub", "multiply": "mul", "divide": "truediv", "power": "pow"}
_OPERATORS.update(add="add", matmul="matmul", remainder="mod", floor_divide="floordiv")
_OPERATORS.update(bitwise_and="and", bitwise_or="or", bitwise_xor="xor")
_MIRRORED = {"less": "gt", "less_equal": "ge", "greater": "lt", "greater_equal": "le"}
_MIRRORED.update(equal="eq", not_equal="ne")


def _refuse_value(x: Any, taker: str, name: str) -> None:
    if x.data is not x:
        raise TypeError(with_advice(f"{taker} cannot take a Value", name))


def _as_number(convert: Function) -> Function:
    def method(self: Any, *digits: int) -> object:
        _refuse_value(self, convert.__name__, convert.__name__ + "(x)")
        return convert(self.item(), *digits)

    return method


def _to_numpy(self: Any, dtype: object = None, copy: object = None) -> Any:
    """NumPy is the caller, so it is loaded already."""
    _refuse_value(self, "NumPy", "numpy.array(x)")
    return sys.modules["numpy"].array(self.tolist(), dtype or self._kind).reshape(self.shape)


def _for_numpy(x: Any) -> Any:
    if type(x) in (list, tuple):
        return type(x)(map(_for_numpy, x))
    if type(x) is dict:
        return {key: _for_numpy(item) for key, item in x.items()}
    if not hasattr(x, "_kind"):
        return x
    return _to_numpy(x) if hasattr(x, "_priority") else x.item()


def numpy_function(self: object, function: Function, types: object, args: Any, kwargs: Any) -> Any:
    """`numpy.mean(a)` and its like give NumPy's own results."""
    return function(*_for_numpy(args), **_for_numpy(kwargs))


def _numpy_ufunc(self: Any, ufunc: Any, method: str, *inputs: object, **kwargs: Any) -> Any:
    """Likewise `numpy.exp(a)`. But an operator with NumPy on its left is still ours to do."""
    name = ufunc.__name__.replace("true_", "")
    is_operator = method == "__call__" and not kwargs and (name in _OPERATORS or name in _MIRRORED)
    if is_operator and inputs[-1] is self:
        return getattr(self, f"__{_MIRRORED.get(name) or 'r' + _OPERATORS[name]}__")(inputs[0])
    if any(x is self for x in kwargs.get("out", ())):
        raise TypeError("NumPy cannot write into a tensor, whose entries never change")
    return getattr(ufunc, method)(*_for_numpy(inputs), **_for_numpy(kwargs))


def teach(cls: Any) -> None:
    cls.__float__, cls.__int__ = _as_number(float), _as_number(int)
    cls.__round__ = _as_number(round)
    cls.__array__, cls.__array_function__ = _to_numpy, numpy_function
    cls.__array_ufunc__ = _numpy_ufunc
    cls.__dir__ = lambda self: set(object.__dir__(self)) - set(LACKING.split())
    for name in LACKING.split():
        setattr(cls, name, Lacking("x", name))
