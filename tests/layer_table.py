"""One table of samples for all layers and losses. Each lambda serves this package and PyTorch."""

import random
from dataclasses import dataclass
from typing import Callable

import micrograd_pure as mp

from .op_table import N, Sample, random_tensor


@dataclass
class LayerSample:
    make: Callable  # from the nn module to a layer
    shapes: list
    call: Callable = lambda layer, *inputs: layer(*inputs)

    @property
    def name(self):
        return " ".join(repr(self.make(mp.nn)).split())[:150] + str(self.shapes)

    def inputs(self, seed, n=3):
        rng = random.Random(seed)
        return [
            random_tensor(rng, tuple(n if s == N else s for s in shape)) for shape in self.shapes
        ]


def _constant(like, data):
    """`data` as a tensor of the same library as `like`."""
    if not type(like).__module__.startswith("torch"):
        return data
    import torch

    return torch.tensor(data)


def _classes(x, count):
    return _constant(x, [(3 * i + 1) % count for i in range(len(x))])


_HIDDEN = [[False, True, False, False], [False, False, True, True]]
_L = LayerSample

LAYERS = [
    _L(lambda nn: nn.Linear(4, 2), [(N, 4)]),
    _L(lambda nn: nn.Linear(4, 2, bias=False), [(N, 2, 4)]),
    _L(lambda nn: nn.Sequential(nn.Linear(4, 3), nn.Tanh(), nn.Linear(3, 1)), [(4,)]),
    _L(lambda nn: nn.Embedding(5, 2), [(N, 2)], lambda m, x: m(_classes(x, 5)) * x),
    _L(lambda nn: nn.Embedding(5, 2, padding_idx=-1), [(N, 2)], lambda m, x: m(_classes(x, 5)) * x),
    _L(lambda nn: nn.Conv1d(2, 3, 2), [(N, 2, 5)]),
    _L(lambda nn: nn.Conv1d(4, 2, 3, stride=2, padding=2, dilation=2, groups=2), [(4, 7)]),
    _L(lambda nn: nn.Conv1d(1, 2, 3, padding=2, padding_mode="circular"), [(N, 1, 4)]),
    _L(lambda nn: nn.Conv2d(2, 3, (2, 3), padding=(1, 0), stride=(2, 1)), [(N, 2, 4, 4)]),
    _L(lambda nn: nn.Conv2d(2, 2, 2, padding="same", bias=False, groups=2), [(N, 2, 3, 3)]),
    _L(lambda nn: nn.Conv2d(1, 1, 3, padding=1, padding_mode="reflect"), [(1, 3, 4)]),
    _L(lambda nn: nn.Conv2d(1, 1, 3, padding=2, padding_mode="replicate"), [(N, 1, 2, 3)]),
    _L(lambda nn: nn.MaxPool2d(2), [(N, 2, 4, 5)]),
    _L(lambda nn: nn.MaxPool2d((3, 2), 1, 1, (1, 2)), [(2, 4, 4)]),
    _L(lambda nn: nn.AvgPool2d(3, 2, 1), [(N, 2, 4, 5)]),
    _L(lambda nn: nn.MaxPool1d(3, 2, 1, ceil_mode=True), [(N, 2, 6)]),
    _L(lambda nn: nn.MaxPool2d(2, ceil_mode=True), [(N, 1, 3, 5)]),
    _L(lambda nn: nn.AvgPool1d(3, 2, 1, True, False), [(N, 6)]),
    _L(lambda nn: nn.AvgPool2d((3, 2), 2, (1, 0), ceil_mode=True), [(N, 1, 4, 5)]),
    _L(lambda nn: nn.AdaptiveAvgPool1d(3), [(N, 2, 7)]),
    _L(lambda nn: nn.AdaptiveAvgPool2d(1), [(N, 2, 3, 2)]),
    _L(lambda nn: nn.AdaptiveAvgPool2d((None, 5)), [(N, 2, 3)]),
    _L(lambda nn: nn.ConvTranspose2d(2, 3, 3, 2, 1, 1), [(N, 2, 2, 3)]),
    _L(lambda nn: nn.ConvTranspose2d(4, 2, (1, 2), (2, 1), (0, 3), 0, 2, False, 2), [(4, 2, 6)]),
    _L(lambda nn: nn.Upsample(scale_factor=2), [(N, 1, 2, 3)]),
    _L(lambda nn: nn.Upsample((3, 5), mode="bilinear", align_corners=True), [(N, 2, 2, 3)]),
    _L(lambda nn: nn.Upsample(scale_factor=1.7, mode="linear"), [(N, 2, 4)]),
    _L(lambda nn: nn.GroupNorm(2, 4), [(N, 4, 3)]),
    _L(lambda nn: nn.GroupNorm(1, 3, 0.1, False), [(N, 3)]),
    _L(lambda nn: nn.Dropout2d(0.0), [(N, 2, 2, 2)]),
    _L(lambda nn: nn.Identity(3, unused=True), [(N, 2)]),
    _L(lambda nn: nn.Unflatten(-1, (2, -1)), [(N, 6)]),
    _L(lambda nn: nn.ELU(0.7), [(N, 4)]),
    _L(lambda nn: nn.LogSoftmax(-1), [(N, 4)]),
    _L(
        lambda nn: nn.ModuleList([nn.Linear(2, 2), nn.Tanh()]),
        [(N, 2)],
        lambda m, x: m[-1](m[0](x)),
    ),
    _L(lambda nn: nn.ModuleDict({"b": nn.Linear(2, 2)}), [(N, 2)], lambda m, x: m["b"](m.b(x))),
    _L(lambda nn: nn.TransformerEncoderLayer(4, 2, 6, 0.0), [(3, N, 4)]),
    _L(
        lambda nn: nn.TransformerEncoder(
            nn.TransformerEncoderLayer(4, 1, 3, 0.0, "gelu", 0.1, True, True, False),
            2,
            nn.LayerNorm(4),
            enable_nested_tensor=False,
        ),
        [(2, 4, 4)],
        lambda m, x: m(x, _constant(x, _HIDDEN * 2), _constant(x, _HIDDEN[::-1])),
    ),
    *[
        _L(lambda nn, name=name: getattr(nn, name)(reduction="sum"), [(N, 2), (N, 2)])
        for name in ["MSELoss", "L1Loss", "HuberLoss", "SmoothL1Loss", "BCEWithLogitsLoss"]
    ],
    _L(lambda nn: nn.BCELoss(), [(N,), (N,)], lambda m, p, y: m(p.sigmoid(), y.sigmoid())),
    _L(lambda nn: nn.KLDivLoss(reduction="batchmean", log_target=True), [(N, 3), (N, 3)]),
    _L(lambda nn: nn.NLLLoss(ignore_index=1), [(N, 4)], lambda m, x: m(x, _classes(x, 4))),
    _L(
        lambda nn: nn.CrossEntropyLoss(_constant(nn.ReLU(), [1.0, 2.0, 0.5]), label_smoothing=0.1),
        [(N, 3)],
        lambda m, x: m(x, _classes(x, 3)),
    ),
    _L(lambda nn: nn.Flatten(), [(N, 2, 2)]),
    _L(lambda nn: nn.Dropout(0.0), [(N, 4)]),
    _L(lambda nn: nn.Dropout(1.0), [(N, 4)]),
    _L(lambda nn: nn.LayerNorm(4), [(N, 4)]),
    _L(lambda nn: nn.LayerNorm((2, 3), eps=0.1, bias=False), [(N, 2, 3)]),
    _L(lambda nn: nn.RMSNorm(4), [(N, 2, 4)]),
    _L(lambda nn: nn.RMSNorm([2, 2], eps=0.1, elementwise_affine=False), [(N, 2, 2)]),
    _L(lambda nn: nn.BatchNorm1d(2), [(N, 2)]),
    _L(lambda nn: nn.BatchNorm1d(2, momentum=None, affine=False), [(N, 2, 3)]),
    _L(lambda nn: nn.BatchNorm1d(3, track_running_stats=False), [(N, 3)]),
    _L(lambda nn: nn.BatchNorm2d(2, momentum=0.3), [(N, 2, 2, 3)]),
    _L(lambda nn: nn.MultiheadAttention(4, 2), [(2, N, 4), (4, N, 4), (4, N, 4)]),
    _L(
        lambda nn: nn.MultiheadAttention(4, 2, bias=False, batch_first=True),
        [(2, 2, 4), (2, 4, 4), (4, 2, 4)],
        lambda m, q, k, mask: m(q, k, k, attn_mask=mask, average_attn_weights=False),
    ),
    _L(
        lambda nn: nn.MultiheadAttention(4, 1),
        [(2, 2, 4), (4, 2, 4)],
        lambda m, q, k: m(q, k, k, _constant(q, _HIDDEN), attn_mask=_constant(q, _HIDDEN[::-1])),
    ),
    _L(
        lambda nn: nn.MultiheadAttention(4, 4),
        [(3, 4)],
        lambda m, x: m(x, x, x, need_weights=False)[0],
    ),
    _L(lambda nn: nn.RNN(2, 3), [(N, 2, 2)]),
    _L(lambda nn: nn.RNN(2, 3, 2, "relu", bias=False), [(N, 2), (2, 3)]),
    _L(lambda nn: nn.GRU(2, 3, 2, batch_first=True, bidirectional=True), [(2, N, 2), (4, 2, 3)]),
    _L(lambda nn: nn.LSTM(2, 3), [(N, 2, 2)]),
    _L(
        lambda nn: nn.LSTM(2, 2, 2, bidirectional=True),
        [(N, 2), (4, 2), (4, 2)],
        lambda m, x, h, c: m(x, (h, c)),
    ),
    *[
        _L(lambda nn, name=name: getattr(nn, name)(), [(N, 4)])
        for name in ["ReLU", "Tanh", "Sigmoid", "SiLU", "GELU", "Softplus"]
    ],
    _L(lambda nn: nn.LeakyReLU(0.2), [(N, 4)]),
    _L(lambda nn: nn.GELU("tanh"), [(N, 4)]),
    _L(lambda nn: nn.Softplus(3.0, 2.0), [(N, 4)]),
    _L(lambda nn: nn.Softmax(0), [(N, 4)]),
]


def _function(name, call, *shapes, **options):
    return Sample(
        name, lambda m, *xs: call(m.nn.functional, *xs), list(shapes), may_be_empty=False, **options
    )


def _losses(reduction):
    def loss(name, call, *shapes, **options):
        def reduced(F, *xs):
            return call(
                lambda *a, **k: getattr(F, name.split()[0])(*a, reduction=reduction, **k), *xs
            )

        return _function(f"{name} {reduction}", reduced, *shapes, **options)

    weights = [0.5, 2.0, 1.0, 0.25]
    for name in ("mse_loss", "l1_loss", "huber_loss", "smooth_l1_loss"):
        yield loss(name, lambda f, x, y: f(x, y), (N, 2), (N, 2))
    for beta in (0.0, 2.5):
        yield loss(f"smooth_l1_loss {beta}", lambda f, x, y, b=beta: f(x, y, beta=b), (N,), (N,))
    if reduction != "mean":  # against which PyTorch warns
        yield loss("kl_div", lambda f, x, y: f(x, y.softmax(1)), (N, 3), (N, 3))
    yield loss("huber_loss delta", lambda f, x, y: f(x, y, delta=0.5), (N,), (N,))
    yield loss(
        "binary_cross_entropy",
        lambda f, p, y: f(p, y, _constant(p, weights)),
        (N, 4),
        (N, 4),
        domain=(0.05, 0.95),
    )
    yield loss(
        "binary_cross_entropy_with_logits",
        lambda f, x, y: f(x, y.sigmoid(), pos_weight=_constant(x, weights)),
        (N, 4),
        (N, 4),
    )
    yield loss("nll_loss", lambda f, x: f(x, _classes(x, 4), _constant(x, weights)), (N, 4))
    yield loss("cross_entropy", lambda f, x: f(x, _classes(x, 4)), (N, 4))
    yield loss("cross_entropy single", lambda f, x: f(x, _constant(x, 2)), (4,))
    yield loss(
        "cross_entropy image", lambda f, x: f(x, _constant(x, [[0, 3, 1], [2, -100, 2]])), (2, 4, 3)
    )
    yield loss(
        "cross_entropy options",
        lambda f, x: f(
            x, _classes(x, 4), _constant(x, weights), ignore_index=0, label_smoothing=0.2
        ),
        (N, 4),
    )
    yield loss(
        "cross_entropy soft",
        lambda f, x, y: f(x, y.softmax(1), _constant(x, weights), label_smoothing=0.1),
        (N, 4),
        (N, 4),
    )


_QKV = [(N, 2, 3), (N, 4, 3), (N, 4, 2)]

FUNCTIONS = [
    *[sample for reduction in ("mean", "sum", "none") for sample in _losses(reduction)],
    _function("logsigmoid", lambda F, x: F.logsigmoid(30 * x), (N, 3)),
    _function("pad", lambda F, x: F.pad(x, (2, -1, 0, 1), value=7.0), (N, 3)),
    *[
        _function(f"pad {mode}", lambda F, x, m=mode: F.pad(x, (1, -1, -1, 2), m), (N, 4, 4))
        for mode in ("circular", "reflect", "replicate")
    ],
    _function("conv1d", lambda F, x, w: F.conv1d(x, w, padding="valid"), (N, 2, 4), (3, 2, 2)),
    _function(
        "conv2d", lambda F, x, w, b: F.conv2d(x, w, b, 2, 1), (N, 1, 3, 4), (2, 1, 2, 2), (2,)
    ),
    _function("attention", lambda F, *qkv: F.scaled_dot_product_attention(*qkv, scale=0.3), *_QKV),
    _function(
        "attention causal",
        lambda F, *qkv: F.scaled_dot_product_attention(*qkv, is_causal=True),
        *_QKV,
    ),
    _function(
        "attention masked",
        lambda F, q, k, v: F.scaled_dot_product_attention(
            q, k, v, _constant(q, [_HIDDEN[1], [False] * 4])
        ),
        *_QKV,
    ),
    _function("normalize", lambda F, x: F.normalize(x) + F.normalize(x, 1, 0, 3.0), (N, 3)),
    _function("cosine_similarity", lambda F, x, y: F.cosine_similarity(x, y, -1), (N, 3), (3,)),
    _function("elu", lambda F, x: F.elu(x, 2.0) + F.relu(x * 1, inplace=True), (N, 3)),
    _function("group_norm", lambda F, x, w: F.group_norm(x, 2, w), (N, 4, 2), (4,)),
    _function("max_pool1d", lambda F, x: F.max_pool1d(x, 2, 1, dilation=2), (N, 5)),
    _function("avg_pool1d", lambda F, x: F.avg_pool1d(x, 2, ceil_mode=True), (N, 5)),
    _function("adaptive_avg_pool2d", lambda F, x: F.adaptive_avg_pool2d(x, 2), (N, 3, 3)),
    _function(
        "conv_transpose2d",
        lambda F, x, w: F.conv_transpose2d(x, w, stride=2),
        (N, 1, 2, 2),
        (1, 2, 2, 3),
    ),
    *[
        _function(
            f"interpolate {mode}",
            lambda F, x, m=mode: F.interpolate(x, (3, 2), mode=m),
            (N, 1, 2, 3),
        )
        for mode in ("nearest", "bilinear")
    ],
    _function("rms_norm", lambda F, x: F.rms_norm(x, (3,), eps=0.01), (N, 3)),
    _function("layer_norm", lambda F, x, w: F.layer_norm(x, (3,), w), (N, 3), (3,)),
]

#: An optimiser's name and its settings.
OPTIMIZERS = [
    ("SGD", dict(lr=0.1)),
    ("SGD", dict(lr=0.1, momentum=0.9, dampening=0.2, weight_decay=0.1)),
    ("SGD", dict(lr=0.1, momentum=0.9, nesterov=True)),
    ("Adam", {}),
    ("Adam", dict(lr=0.1, betas=(0.8, 0.5), eps=1e-3, weight_decay=0.1, amsgrad=True)),
    ("AdamW", dict(lr=0.1)),
    ("RMSprop", {}),
    ("RMSprop", dict(alpha=0.9, momentum=0.5, centered=True, weight_decay=0.1)),
    ("LBFGS", dict(lr=0.3, max_iter=3, history_size=4)),
    ("LBFGS", dict(max_iter=3, max_eval=20, line_search_fn="strong_wolfe")),
    ("LBFGS", dict(lr=30.0, max_iter=2, max_eval=20, line_search_fn="strong_wolfe")),
    ("LBFGS", dict(lr=1e-3, max_iter=2, max_eval=20, line_search_fn="strong_wolfe")),
]


def tensors_in(result):
    """The tensors of a result that may be nested in tuples."""
    if isinstance(result, (tuple, list)):
        return [x for item in result for x in tensors_in(item)]
    return [result]
