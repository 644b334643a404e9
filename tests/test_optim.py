import contextlib
import sys

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, optim

from .layer_table import OPTIMIZERS
from .support import as_numpy, assert_all_close, assert_close, pytorch

START = [[[0.5, -1.0], [2.0, 0.3]], 0.7]
each_optimizer = pytest.mark.parametrize(("name", "settings"), OPTIMIZERS)


def steps(optimizer, params, count):
    def closure():
        optimizer.zero_grad()
        w, b = params
        loss = ((w @ w).tanh() - b).pow(2).sum() + (w - 1).pow(4).sum() + b.cosh()
        loss.backward()
        return loss

    for _ in range(count):
        optimizer.step(closure)
    return [as_numpy(p).tolist() for p in params]


@each_optimizer
def test_agrees_with_pytorch(name, settings):
    torch = pytorch()
    ours, theirs = [Value(x) for x in START], [torch.tensor(x, requires_grad=True) for x in START]
    expected = steps(getattr(torch.optim, name)(theirs, **settings), theirs, 5)
    assert_all_close(steps(getattr(optim, name)(ours, **settings), ours, 5), expected, 1e-9)


@each_optimizer
def test_a_resumed_run_continues_bit_for_bit(name, settings, tmp_path):
    params = [Value(x) for x in START]
    first = getattr(optim, name)(params, **settings)
    copies = [Value(x) for x in steps(first, params, 2)]
    first.lr *= 0.9
    mp.save(first.state_dict(), tmp_path / "state")
    second = getattr(optim, name)(copies, **settings)
    second.load_state_dict(mp.load(tmp_path / "state"))
    assert steps(second, copies, 3) == steps(first, params, 3)


@each_optimizer
def test_frozen_and_unreached_parameters_stay(name, settings):
    params, unused = [Value(x) for x in START], Value(1.0)
    params[1].requires_grad = False
    assert steps(getattr(optim, name)([*params, unused], **settings), params, 2)[1] == 0.7
    assert unused.data == 1 and params[0].tolist() != START[0]


def test_adam_does_not_coast():
    p, other = Value(1.0), Value(1.0)
    adam = optim.Adam([p, other], lr=0.1)
    p.grad = 0.5
    adam.step()
    for _ in range(20):
        adam.zero_grad()
        (other * other).backward()
        adam.step()
    assert_close(p, 0.9, 1e-8)


def test_a_state_that_does_not_fit_changes_nothing():
    params = [Value(x) for x in START]
    adam, other = optim.Adam(params, lr=0.5), optim.Adam(params[::-1])
    steps(adam, params, 1)
    with pytest.raises(ValueError, match="state.0.exp_avg' has shape"):
        other.load_state_dict(adam.state_dict())
    assert other.lr == 0.001


@pytest.mark.parametrize(
    "plan",
    [
        [("StepLR", 3, 0.5)],
        [("LinearLR", 0.2, 0.9, 4)],
        [("LinearLR", 1.0, 0.0, 6)],
        [("CosineAnnealingLR", 5, 0.1)],
        [("MultiStepLR", [2, 5, 5], 0.5), ("ExponentialLR", 0.9)],
        [("LambdaLR", [lambda t: 1 / (1 + t), lambda t: 0.5**t])],
        [("OneCycleLR", [1.0, 3.0], 15)],
        [("OneCycleLR", 1.0, None, 2, 8, 0.5, "linear", True, 0.7, 0.8, 10, 100)],
        [("LinearLR",), ("StepLR", 4)],
        [("LinearLR", 0.1, 1.0, 2), ("CosineAnnealingLR", 6)],
    ],
)
@pytest.mark.filterwarnings("ignore:Detected call")
def test_schedules_agree_with_pytorch(plan):
    torch = pytorch()

    def rates(module, p, q):
        sgd, found = module.SGD([{"params": p}, {"params": [q], "lr": 0.5}], lr=2.0), []
        schedules = [getattr(module.lr_scheduler, name)(sgd, *args) for name, *args in plan]
        for _ in range(14):
            for schedule in schedules:
                schedule.step()
            found += [schedule.get_last_lr() for schedule in schedules]
            found.append([group["momentum"] for group in sgd.param_groups])
        return found

    expected = rates(torch.optim, *[torch.zeros(1, requires_grad=True) for _ in range(2)])
    assert_close(rates(optim, Value(0.0), Value(0.0)), expected)


@pytest.mark.parametrize(
    "settings", [("min", 0.5, 1), ("max", 0.5, 0, 0.3, "abs", 2, 0.2), ("min", 0.1, 0, 0.2)]
)
def test_reducing_on_a_plateau_agrees_with_pytorch(settings):
    def rates(module, p):
        schedule = module.lr_scheduler.ReduceLROnPlateau(module.SGD([p], lr=1.0), *settings)
        for measure in [5, 4, 4.1, 4.2, 3.9, 6, 6, 6, 1, 1, 1, 7, 7, 7]:
            schedule.step(measure)
            yield schedule.get_last_lr()

    torch = pytorch()
    expected = list(rates(torch.optim, torch.zeros(1, requires_grad=True)))
    assert_close(list(rates(optim, Value(0.0))), expected)


@pytest.mark.parametrize(("name", "settings"), OPTIMIZERS[:8])
def test_groups_agree_with_pytorch_and_resume(name, settings, tmp_path):
    def made(module, params, **own):
        return getattr(module, name)(
            [{"params": params[:1]}, {"params": params[1:], **own}], **settings
        )

    torch, own = pytorch(), dict(lr=0.03, weight_decay=0.5)
    ours, theirs = [Value(x) for x in START], [torch.tensor(x, requires_grad=True) for x in START]
    first, second = made(optim, ours, **own), made(optim, ours)
    steps(first, ours, 2)
    mp.save(first.state_dict(), tmp_path / "state")
    second.load_state_dict(mp.load(tmp_path / "state"))
    expected = steps(made(torch.optim, theirs, **own), theirs, 5)
    assert_all_close(steps(second, ours, 3), expected, 1e-9)


@pytest.mark.parametrize(
    "plan", [("MultiStepLR", [1, 3]), ("OneCycleLR", [1, 2], 9), ("LambdaLR", lambda t: 0.5**t)]
)
def test_a_schedule_of_two_groups_resumes(plan, tmp_path):
    def made():
        adam = optim.Adam([{"params": Value(0.0)}, {"params": Value(0.0), "lr": 0.5}])
        return getattr(optim, plan[0])(adam, *plan[1:])

    first, second = made(), made()
    for _ in range(2):
        first.step()
    mp.save(first.state_dict(), tmp_path / "state")
    second.load_state_dict(mp.load(tmp_path / "state"))
    for schedule in (first, second):
        schedule.step()
    assert second.get_last_lr() == first.get_last_lr() and second.last_epoch == 3
    assert second.optimizer.betas == first.optimizer.betas


def test_a_schedule_resumes_with_its_settings():
    first, second = (optim.CosineAnnealingLR(optim.SGD([Value(0.0)], lr=1.0), n) for n in (4, 9))
    first.step()
    second.load_state_dict(first.state_dict())
    second.step()
    assert_close(second.optimizer.lr, 0.5)


@pytest.mark.parametrize(
    ("limit", "kind"), [(1.0, 2.0), (100.0, 2.0), (1.0, 1.0), (0.5, float("inf"))]
)
def test_clipping_agrees_with_pytorch(limit, kind):
    torch = pytorch()
    ours, theirs = [Value(x) for x in START], [torch.tensor(x, requires_grad=True) for x in START]
    for p in ours + theirs:
        (p * p).sum().backward()
    assert_close(
        optim.clip_grad_norm_(ours, limit, kind),
        torch.nn.utils.clip_grad_norm_(theirs, limit, kind),
    )
    assert_all_close([p.grad for p in ours], [p.grad for p in theirs])


def test_refusals():
    p = Value(1.0)
    for params, settings, message in [
        ([], {}, "no parameters"),
        ([p * 2], {}, "leaf"),
        ([p], {"lr": -1}, "lr"),
        ([p], {"betas": (1, 0)}, "betas"),
    ]:
        with pytest.raises(ValueError, match=message):
            optim.Adam(params, **settings)
    with pytest.raises(ValueError, match="more than one group"):
        optim.SGD([{"params": [p]}, {"params": [p], "lr": 0.1}])


@pytest.mark.parametrize(("name", "settings"), OPTIMIZERS[:8])
def test_ctrl_c_moves_all_parameters_or_none(name, settings):
    def state_after(lines):
        """Step, and interrupt that once it has run so many lines."""
        params = [Value(x) for x in START]
        optimizer, left = getattr(optim, name)(params, **settings), [lines]
        steps(optimizer, params, 1)

        def count(frame, event, argument):
            left[0] -= event == "line"
            if left[0] == 0:
                raise KeyboardInterrupt
            return count if "optim" in frame.f_code.co_filename else None

        with contextlib.suppress(KeyboardInterrupt):
            sys.settrace(count)
            optimizer.step()
        sys.settrace(None)
        return repr((params, optimizer.state_dict()))

    assert {state_after(lines) for lines in range(1, 120)} == {state_after(1), state_after(-1)}


def test_the_last_state_of_a_cycle_loads():
    sgd = optim.SGD([Value(0.0)])
    schedule = optim.OneCycleLR(sgd, 1.0, 10, anneal_strategy="linear")
    for _ in range(10):
        schedule.step()
    sgd.load_state_dict(sgd.state_dict())
    assert sgd.lr == 0


def test_a_schedule_refuses_a_group_that_came_after_it():
    schedule = optim.StepLR(optim.SGD([Value(0.0)]), 1)
    schedule.optimizer.add_param_group({"params": Value(1.0)})
    with pytest.raises(ValueError, match="gained a group"):
        schedule.step()
