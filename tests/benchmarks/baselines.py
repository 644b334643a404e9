"""Training steps with every gradient derived by hand, on plain lists, as yardsticks."""

import math
import operator

inner = getattr(math, "sumprod", None) or (lambda a, b: sum(map(operator.mul, a, b)))


def flipped(matrix):
    return list(zip(*matrix))


def products(left, right):
    """Every row of `left` with every row of `right`."""
    return [[inner(a, b) for b in right] for a in left]


def plus(left, right):
    return [list(map(operator.add, a, b)) for a, b in zip(left, right)]


def chances(scores):
    peak = max(scores)
    odds = [math.exp(score - peak) for score in scores]
    whole = sum(odds)
    return [odd / whole for odd in odds]


def surprise(scores, classes):
    """Mean cross-entropy, and its gradient with respect to the scores."""
    count, total, slopes = len(classes), 0.0, []
    for row, wanted in zip(map(chances, scores), classes):
        total -= math.log(row[wanted])
        row[wanted] -= 1.0
        slopes.append([p / count for p in row])
    return total / count, slopes


class Dense:
    def __init__(self, weight, bias):
        self.weight, self.bias = weight, bias

    def __call__(self, batch):
        self.batch = batch
        return [[inner(x, w) + b for w, b in zip(self.weight, self.bias)] for x in batch]

    def descend(self, slopes, lr):
        per_unit, per_input = flipped(slopes), flipped(self.batch)
        self.bias = [b - lr * sum(g) for b, g in zip(self.bias, per_unit)]
        self.weight = [
            [w - lr * inner(g, x) for w, x in zip(row, per_input)]
            for row, g in zip(self.weight, per_unit)
        ]


def classifier_step(first, second, batch, classes, lr):
    hidden = [list(map(math.tanh, row)) for row in first(batch)]
    loss, slopes = surprise(second(hidden), classes)
    fans = flipped(second.weight)
    below = [
        [inner(g, fan) * (1.0 - h * h) for fan, h in zip(fans, row)]
        for g, row in zip(slopes, hidden)
    ]
    second.descend(slopes, lr)
    first.descend(below, lr)
    return loss


def normalized(rows):
    """RMS norm, and a function that takes a gradient back through it."""
    width = len(rows[0])
    gains = [1.0 / math.sqrt(inner(x, x) / width + 1e-5) for x in rows]
    outs = [[x * gain for x in row] for row, gain in zip(rows, gains)]

    def back(slopes):
        pulls = [inner(g, y) / width for g, y in zip(slopes, outs)]
        return [
            [(g - y * pull) * gain for g, y in zip(gs, ys)]
            for gs, ys, pull, gain in zip(slopes, outs, pulls, gains)
        ]

    return outs, back


def attended(q, k, v):
    """Causal attention for one head. All that goes in and out is by feature, then by position."""
    queries, keys, scale = flipped(q), flipped(k), len(q) ** -0.5
    shares = [
        chances([scale * inner(query, key) for key in keys[:seen]]) + [0.0] * (len(keys) - seen)
        for seen, query in enumerate(queries, 1)
    ]

    def back(g):
        to_scores = []
        for ps, gs in zip(shares, products(flipped(g), flipped(v))):
            mean = inner(ps, gs)
            to_scores.append([scale * p * (x - mean) for p, x in zip(ps, gs)])
        return products(k, to_scores), products(q, flipped(to_scores)), products(g, flipped(shares))

    return products(v, shares), back


def gpt_gradients(w, tokens, head_size=4):
    """The loss of the example's GPT on one document, and the gradient of each weight."""
    grads = {}

    def through(name, x, slopes):
        grads[name] = products(flipped(slopes), flipped(x))
        return products(slopes, flipped(w[name]))

    start, start_back = normalized(plus([w["token"][t] for t in tokens[:-1]], w["position"]))
    looked, looked_back = normalized(start)
    q, k, v = (products(w[name], looked) for name in "qkv")
    cuts = [slice(i, i + head_size) for i in range(0, len(q), head_size)]
    heads = [attended(q[cut], k[cut], v[cut]) for cut in cuts]
    joined = flipped([feature for out, _ in heads for feature in out])
    middle = plus(start, products(joined, w["o"]))
    fed, fed_back = normalized(middle)
    wide = [[x if x > 0.0 else 0.0 for x in row] for row in products(fed, w["up"])]
    end = plus(middle, products(wide, w["down"]))
    loss, g = surprise(products(end, w["head"]), tokens[1:])

    g = through("head", end, g)
    to_wide = [
        [x if on else 0.0 for x, on in zip(xs, ons)]
        for xs, ons in zip(through("down", wide, g), wide)
    ]
    g = plus(g, fed_back(through("up", fed, to_wide)))
    to_joined = flipped(through("o", joined, g))
    per_head = [back(to_joined[cut]) for (_, back), cut in zip(heads, cuts)]
    to_q, to_k, to_v = (
        through(name, looked, flipped([feature for head in per_head for feature in head[i]]))
        for i, name in enumerate("qkv")
    )
    g = start_back(plus(g, looked_back(plus(plus(to_q, to_k), to_v))))
    blank = [[0.0] * len(q)]
    grads["position"] = g + blank * (len(w["position"]) - len(g))
    grads["token"] = table = blank * len(w["token"])
    for token, row in zip(tokens, g):
        table[token] = list(map(operator.add, table[token], row))
    return loss, grads


def gpt_training(weights, documents, steps):
    """Yield the loss of each Adam step."""
    means = {name: [[0.0] * len(row) for row in matrix] for name, matrix in weights.items()}
    squares, sqrt = dict(means), math.sqrt
    for t in range(1, steps + 1):
        loss, grads = gpt_gradients(weights, documents[(t - 1) % len(documents)])
        correction = sqrt(1.0 - 0.99**t)
        size, floor = 0.01 * (1 - (t - 1) / steps) * correction / (1.0 - 0.85**t), 1e-8 * correction
        for name, grad in grads.items():
            means[name] = [
                [0.85 * m + 0.15 * g for m, g in zip(ms, gs)] for ms, gs in zip(means[name], grad)
            ]
            squares[name] = [
                [0.99 * s + 0.01 * g * g for s, g in zip(ss, gs)]
                for ss, gs in zip(squares[name], grad)
            ]
            weights[name] = [
                [x - size * m / (sqrt(s) + floor) for x, m, s in zip(xs, ms, ss)]
                for xs, ms, ss in zip(weights[name], means[name], squares[name])
            ]
        yield loss
