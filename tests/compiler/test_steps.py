"""A whole training step under `jit`: it runs as generated code, and does all that the step does."""

import copy
import random

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn, optim
from micrograd_pure.nn import functional as F

from ..layer_table import OPTIMIZERS
from ..support import as_numpy, assert_all_close

#: Each is the body of `step(x, y)`, which has made `loss` from `out`.
BODIES = {
    "usual": "opt.zero_grad(); loss.backward(); opt.step()",
    "zeroing last": "loss.backward(); opt.step(); model.zero_grad()",
    "zeroing to zeros": "opt.zero_grad(set_to_none=False); loss.backward(); opt.step()",
    "accumulating": "(loss / 2).backward(); (loss * 0.1).backward()",
    "clipping": "opt.zero_grad(); loss.backward(); y = optim.clip_grad_norm_(ps, 0.1); opt.step()",
    "reading the loss": "opt.zero_grad(); loss.backward(); opt.step(); y = 2 * loss.item()",
    "twice": "opt.zero_grad(); loss.backward(); opt.step(); opt.step()",
    "a closure": "opt.zero_grad(); y = opt.step(lambda: loss.backward() or loss.data)",
    "by hand": "loss.backward()\n    for p in ps: p.data -= 0.1 * p.grad; p.grad = 0.0",
    "a penalty on gradients": "loss.backward(); y = ps[0].grad.norm(); opt.step(); opt.zero_grad()",
    "reading the rate": "opt.zero_grad(); loss.backward(); opt.step(); y = opt.lr",
    "reading a group": "loss.backward(); opt.step(); y = opt.param_groups[0]['lr']",
    "setting the rate": "opt.lr *= 0.9; opt.zero_grad(); loss.backward(); opt.step()",
    "a schedule inside": "opt.zero_grad(); loss.backward(); opt.step(); schedule.step()",
}
UNCOMPILED = ("setting the rate", "a schedule inside")
CHANGES = [
    "schedule.step()",
    "opt.param_groups[0]['weight_decay'] = 0.3",
    "opt.param_groups[0]['momentum'] = 0.5 * (not opt.param_groups[0].get('momentum'))",
    "opt.load_state_dict(saved)",
    "ps[0].requires_grad = not ps[0].requires_grad",
    "opt.add_param_group({'params': [extra], 'lr': opt.lr}); schedule = optim.StepLR(opt, 1)",
    "ps[1].grad = 3.0",
    "opt.zero_grad()",
    "model.eval()",
]


def world_of(model, body, name, settings, wrap):
    world = dict(mp=mp, F=F, optim=optim, model=model, ps=model.parameters(), extra=Value(1.0))
    world["extra"].grad = 0.0  # no optimiser clears it
    world["opt"] = getattr(optim, name)(world["ps"], **settings)
    world.update(schedule=optim.ExponentialLR(world["opt"], 0.9), saved=world["opt"].state_dict())
    source = "def step(x, y):\n    print(end='.'); out = model(x) * extra\n"
    source += f"    loss = F.cross_entropy(out, y)\n    {BODIES[body]}\n    return loss, out * 1, y"
    exec(source, world)
    world["step"] = wrap(world["step"])
    return world


def history(world, changes):
    random.seed(1)
    seen = []
    for change in changes:
        exec(change, world)
        x = Value(mp.randn(4, 2))
        loss, out, y = world["step"](x, mp.randint(3, (4,)))
        values = [loss, out, x, world["extra"], *world["ps"]]
        seen += [y] + [as_numpy(data) for v in values for data in (v.data, v.grad)]
        for part in ("model", "opt"):
            seen += world[part].state_dict().values()
    return seen


def compare(body, name, settings, changes, capsys):
    """It gives the number of calls in which the function itself ran."""
    layers = [nn.Linear(2, 3), nn.BatchNorm1d(3), nn.Tanh(), nn.Dropout(0.2), nn.Linear(3, 3)]
    model = nn.Sequential(nn.Linear(2, 2, bias=False), nn.Tanh(), *layers)
    layers[0].bias = None  # before a batch norm its gradient is only rounding, which Adam magnifies
    expected = history(world_of(copy.deepcopy(model), body, name, settings, lambda f: f), changes)
    capsys.readouterr()
    assert_all_close(
        history(world_of(model, body, name, settings, mp.jit), changes), expected, 1e-7
    )
    return len(capsys.readouterr().out)


@pytest.mark.parametrize(("name", "settings"), OPTIMIZERS[:8])
def test_each_optimiser_is_traced_once_under_a_schedule(name, settings, capsys):
    assert compare("usual", name, settings, ["schedule.step()"] * 6, capsys) == 2


@pytest.mark.parametrize("name", ["SGD", "Adam"])
def test_a_cycle_of_rate_and_momentum_needs_no_new_trace(name, capsys):
    changes = ["schedule = optim.OneCycleLR(opt, 0.1, 9)"] + ["schedule.step()"] * 6
    assert compare("usual", name, {}, changes, capsys) == 2


@pytest.mark.parametrize("body", BODIES)
def test_each_way_to_write_a_step(body, capsys):
    runs = compare(body, "Adam", dict(lr=0.01), [""] * 16, capsys)
    assert (runs >= 16) == (body in UNCOMPILED)


@pytest.mark.parametrize("seed", range(28))
def test_a_step_follows_what_changes_between_calls(seed, capsys):
    rng, body = random.Random(seed), list(BODIES)[seed % len(BODIES)]
    chosen = sorted(rng.sample(CHANGES, 3), key=CHANGES.index)
    changes = [line for change in chosen for line in [""] * 7 + [change]] + [""] * 3
    compare(body, *rng.choice([OPTIMIZERS[i] for i in (0, 4, 5, 6, 7)]), changes, capsys)


def test_gradients_reach_past_an_argument_that_is_a_result():
    w, step = Value(2.0), mp.jit(lambda x: (x * x).backward())
    for _ in range(3):
        step(Value(1.0))
    step(w * 3)
    assert w.grad == 36


def test_a_step_that_fails_changes_nothing():
    layer = nn.Linear(1, 2)
    adam = optim.Adam(layer.parameters())

    @mp.jit
    def step(y):
        loss = F.cross_entropy(layer([1.0]), y)
        adam.zero_grad()
        loss.backward()
        adam.step()

    for _ in range(3):
        step(1)
    before = repr((layer.state_dict(), layer.bias.grad, adam.state_dict()))
    with pytest.raises(IndexError):
        step(2)
    assert repr((layer.state_dict(), layer.bias.grad, adam.state_dict())) == before


def test_lbfgs_runs_uncompiled_and_export_drops_no_gradient():
    p = Value(3.0)
    lbfgs = optim.LBFGS([p])
    mp.jit(lambda: lbfgs.step(lambda: lbfgs.zero_grad() or (p * p).backward() or p * p))()
    assert abs(p.data) < 1e-6
    with pytest.raises(RuntimeError, match="drop"):
        mp.export(lambda x: p.grad * x, 1.0)
