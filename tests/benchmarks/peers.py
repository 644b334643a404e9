"""The same training steps in PyTorch and in HIPS autograd, as their users would write them."""

import random


def _drawn_layers(sizes):
    """Weights and biases, drawn in the order in which scalar neurons draw them."""
    state = []
    for n, m in zip(sizes, sizes[1:]):
        units = [[random.uniform(-1, 1) for _ in range(n + 1)] for _ in range(m)]
        state += [[unit[:-1] for unit in units], [unit[-1] for unit in units]]
    return state


def _torch_step(state, loss_of, lr):
    import torch

    params = [torch.tensor(data, requires_grad=True) for data in state]
    optimizer = torch.optim.SGD(params, lr=lr)

    def step():
        loss = loss_of(params)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return loss.item()

    return step


def _torch():
    import torch

    torch.set_num_threads(1)
    torch.set_default_dtype(torch.float64)
    return torch, torch.nn.functional


def torch_net(sizes, xs, ys, lr):
    torch, F = _torch()
    inputs, targets = torch.tensor(xs), torch.tensor(ys).unsqueeze(1)

    def loss_of(params):
        x = inputs
        for weight, bias in zip(params[::2], params[1::2]):
            x = F.linear(x, weight, bias).tanh()
        return F.mse_loss(x, targets, reduction="sum")

    return _torch_step(_drawn_layers(sizes), loss_of, lr)


def torch_classifier(state, batch, classes, lr):
    torch, F = _torch()
    x, y = torch.tensor(batch), torch.tensor(classes)
    return _torch_step(
        state, lambda p: F.cross_entropy(F.linear(F.linear(x, *p[:2]).tanh(), *p[2:]), y), lr
    )


def _autograd_step(state, loss_of, lr):
    import autograd

    params, both = [autograd.numpy.array(data) for data in state], autograd.value_and_grad(loss_of)

    def step():
        loss, grads = both(params)
        params[:] = [p - lr * g for p, g in zip(params, grads)]
        return float(loss)

    return step


def autograd_net(sizes, xs, ys, lr):
    import autograd.numpy as np

    inputs, targets = np.array(xs), np.array(ys)[:, None]

    def loss_of(params):
        x = inputs
        for i in range(0, len(params), 2):
            x = np.tanh(np.dot(x, params[i].T) + params[i + 1])
        return np.sum((x - targets) ** 2)

    return _autograd_step(_drawn_layers(sizes), loss_of, lr)


def autograd_classifier(state, batch, classes, lr):
    import autograd.numpy as np

    x, chosen = np.array(batch), (np.arange(len(classes)), np.array(classes))

    def loss_of(p):
        scores = np.dot(np.tanh(np.dot(x, p[0].T) + p[1]), p[2].T) + p[3]
        return np.mean(np.log(np.sum(np.exp(scores), axis=1)) - scores[chosen])

    return _autograd_step(state, loss_of, lr)
