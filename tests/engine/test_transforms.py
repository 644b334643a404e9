import math

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, grad

from ..support import assert_all_close, assert_close


def test_nested_variables_are_not_confused():
    assert grad(lambda x: grad(lambda y: y * (x - y))(x))(1.0) == -1
    assert mp.jvp(lambda x: x * mp.jvp(lambda y: x + y, (1.0,), (1.0,))[1], (1.0,), (1.0,))[1] == 1


def test_any_order():
    f = mp.sin
    for _ in range(5):
        f = grad(f)
    assert_close(f(0.3), math.cos(0.3))


def test_plain_data_unless_a_tracked_value_is_involved():
    w = Value(3.0)
    assert isinstance(grad(mp.exp)(0), float)
    slope = grad(lambda x: w * w * x)(2.0)
    assert w.grad == 0
    slope.backward()
    assert w.grad == 6
    grad(lambda x: x**3)(w).backward()
    assert w.grad == 6 + 18


def test_under_no_grad():
    with mp.no_grad():
        assert mp.hessian(lambda x: x**3)(2.0) == 12


def test_other_arguments_pass_and_unused_ones_get_zeros():
    found = grad(lambda x, text, unused, scale: x * len(text) * scale, (0, 2))(
        1, "abc", [1, 2], scale=2
    )
    assert_all_close(found, [6, [0, 0]])


@pytest.mark.parametrize("rows", [1, 5], ids=["backward", "forward"])
def test_jacobian_of_a_linear_map_is_its_matrix(rows):
    matrix = mp.randn(rows, 3)
    assert_close(mp.jacobian(lambda x: matrix @ x)([1, 2, 3]), matrix)


def test_jacobian_takes_the_cheaper_mode():
    calls = []
    counted = mp.Op("counted", abs, lambda g, out, x: calls.append(1) or g)
    mp.jacobian(lambda x: counted(x * mp.ones(50)))(1.0)
    mp.jacobian(lambda x: counted(x).sum())(mp.ones(50))
    assert len(calls) == 2


def test_hessian_blocks():
    blocks = mp.hessian(lambda a, b: (a * a).sum() * b, (0, 1))([1, 2], 3)
    assert_all_close(blocks[0] + blocks[1], [[[6, 0], [0, 6]], [2, 4], [2, 4], 0])


def test_a_pullback_keeps_the_forward_data():
    w = Value(3.0)
    _, pullback = mp.vjp(lambda x: x * w, 2.0)
    w.data = 100.0
    assert pullback(1.0)[0].data == 3


def test_refusals():
    with pytest.raises(mp.ShapeError, match="scalar result"):
        grad(mp.exp)([1, 2])
    with pytest.raises(mp.ShapeError, match=r"tangents\[0\] has shape \(\)"):
        mp.jvp(mp.exp, ([1, 2],), (1,))
    with pytest.raises(ValueError, match="argnums"):
        grad(mp.exp, 1)(1)


@pytest.mark.parametrize(
    "rule", [lambda g, out, x, y: g * x * 1.01, lambda g, out, x, y: g * g * x]
)
def test_gradcheck_says_where(rule):
    wrong = mp.Op("wrong", lambda x, y: x * y, lambda g, out, x, y: g * y, rule)
    with pytest.raises(AssertionError, match=r"argument 1, entry \(1,\)"):
        mp.gradcheck(wrong, [0, 2], [3, 4])


def test_gradcheck_finds_a_wrong_second_order():
    frozen = mp.Op("frozen", lambda x: x, None)
    square = mp.Op("square", lambda x: x * x, lambda g, out, x: 2 * g * frozen(x))
    assert mp.gradcheck(square, 3.0)
    with pytest.raises(AssertionError, match="order 2"):
        mp.gradcheck(square, 3.0, order=2)


def line(params, x):
    return (params["w"] @ x + params["rest"][0]) * params["rest"][1]


PARAMS = {"w": mp.array([[1, 2], [3, 4]]), "rest": (mp.array([1, -1]), 2.0)}


@pytest.mark.parametrize("wrap", [lambda f: f, mp.jit], ids=["eager", "jit"])
def test_gradients_come_in_the_form_of_their_dicts_and_tuples(wrap):
    f = wrap(mp.value_and_grad(lambda p, x: (line(p, x).sum(), {"x": x * 2}), has_aux=True))
    for _ in range(3):
        (value, aux), grads = f(PARAMS, mp.array([1, 0]))
        assert value == 8 and aux["x"].tolist() == [2, 0] and list(grads) == ["w", "rest"]
        assert grads["w"].tolist() == [[2, 0], [2, 0]] and type(grads["rest"]) is tuple
        assert grads["rest"][0].tolist() == [2, 2] and grads["rest"][1] == 4


def test_jvp_and_vjp_of_structures_are_transposes():
    def f(params):
        return {"y": line(params, [1, 2]), "z": (params["w"].sum(),)}

    tangent = {"rest": ([0.5, 1], -1), "w": [[1, 0], [2, 1]]}
    pushed = mp.jvp(f, (PARAMS,), (tangent,))[1]
    [pulled] = mp.vjp(f, PARAMS)[1]({"y": [1, 3], "z": (2,)})
    forward = pushed["y"] @ [1, 3] + 2 * pushed["z"][0]
    backward = (pulled["w"] * tangent["w"]).sum() + pulled["rest"][0] @ [0.5, 1] - pulled["rest"][1]
    assert forward == backward


@pytest.mark.parametrize(
    ("tangent", "message"),
    [
        ({"w": mp.eye(2)}, "keys"),
        ({"w": mp.eye(2), "rest": (1,)}, r"\['rest'\] must be a tuple of 2"),
        ({"w": mp.eye(3), "rest": ([1, 1], 1)}, r"\['w'\] has shape \(3, 3\)"),
    ],
)
def test_structures_that_do_not_match_are_named(tangent, message):
    with pytest.raises(mp.ShapeError, match=message):
        mp.jvp(lambda params: line(params, [1, 2]), (PARAMS,), (tangent,))


def test_has_aux_needs_a_pair():
    with pytest.raises(TypeError, match="has_aux"):
        grad(mp.exp, has_aux=True)(1.0)
