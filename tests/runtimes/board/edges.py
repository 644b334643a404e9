"""What depends on the precision of floats, and the rows of a small heap."""

import math

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F


def refused(error, call):
    try:
        call()
    except error:
        return True


assert 2.0**24 + 1 == 2.0**24
assert mp.gradcheck(lambda x: x * x, 0.3) and mp.gradcheck(lambda x: x * x, 3000.0)
assert mp.gradcheck(lambda x: (x @ x).tanh(), [[0.1, 0.2], [0.3, 0.4]], order=2)
for skew in (0.98, 1.02):
    wrong = mp.Op("wrong", math.sin, lambda g, out, x, k=skew: k * g * mp.cos(x))
    assert refused(AssertionError, lambda op=wrong: mp.gradcheck(op, 0.3))

assert mp.expm1(100) == math.inf and F.softplus(100, threshold=1000) == 100
loss, slope = mp.value_and_grad(lambda x: F.binary_cross_entropy(x.sigmoid(), 1))(-95.0)
assert abs(loss - 95) < 0.01 and math.isfinite(slope)
assert mp.grad(lambda x: (x**0.0).sum())([1e-40]).tolist() == [0]
assert refused(ValueError, lambda: mp.linalg.inv([[0.1, 0.2], [0.3, 0.6]]))
for make in (mp.tensor, mp.zeros, lambda n: mp.arange(n, n + 2), lambda n: mp.randint(n, (1,))):
    assert refused(ValueError, lambda make=make: make(2**24 + 1))

x = mp.arange(12).view(3, 4) * 1.0
assert x[::-1, ::2].tolist() == [[8, 10], [4, 6], [0, 2]] and x[1][::-3].tolist() == [7, 4]
assert x.argmax(1).tolist() == [3] * 3 and mp.cat([x, x], 1)[0].max() == 3
assert x[[2]][0, -1] == 11 and str(x.T).startswith("[[ 0  4  8]")
layer, x = nn.Linear(16, 32), mp.rand(16)
exact = layer(x)
assert 0 < (nn.quantize(layer)(x) - exact).abs().max().item() < 1e-3
layer.weight.data = 0.0
assert (layer(x) - layer.bias).abs().max().item() == 0
assert refused(RuntimeError, lambda: layer.requires_grad_()(x))
print("right")
