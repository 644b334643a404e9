"""Pictures as SVG text. Their lettering takes the page's colour, so they suit light and dark."""

import html
import math

import micrograd_pure as mp

COLOURS = ["#3f83f8", "#e8710a", "#12a37f"]


def _svg(width, height, title, parts):
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="img" font-size="13" '
        f'aria-label="{html.escape(title)}" fill="currentColor">{"".join(parts)}</svg>'
    )


def _text(x, y, text, anchor="middle", colour="currentColor"):
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{html.escape(str(text))}</text>'


def _line(points, colour, width=1.0):
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _ticks(numbers):
    """Round numbers that enclose `numbers`."""
    low, high = min(numbers), max(numbers)
    unit = 10 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * k for k in (1, 2, 5, 10) if (high - low) / (unit * k) <= 6)
    return [i * step for i in range(math.floor(low / step), math.ceil(high / step) + 1)]


def plot(x_label, y_label, curves, xs=None):
    """A line for each named curve. One that is named "measured" or "exact" is drawn as dots."""
    curves = {name: mp.flatten(ys).tolist() for name, ys in curves.items()}
    xs = mp.flatten(range(max(map(len, curves.values()))) if xs is None else xs).tolist()
    across, up = _ticks(xs), _ticks([y for ys in curves.values() for y in ys])

    def spot(x, y):
        return 45 + 400 * (x - across[0]) / (across[-1] - across[0]), 220 - 190 * (y - up[0]) / (
            up[-1] - up[0]
        )

    parts = [_text(245, 258, x_label), _text(10, 16, y_label, "start")]
    for y in up:
        parts.append(_line([spot(across[0], y), spot(across[-1], y)], "#8885"))
        parts.append(_text(38, spot(0, y)[1] + 4, f"{y:g}", "end"))
    parts += [_text(spot(x, 0)[0], 239, f"{x:g}") for x in across]
    for i, (name, ys) in enumerate(curves.items()):
        points = list(map(spot, xs, ys))
        if name in ("measured", "exact"):
            parts += [
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{COLOURS[i]}"/>' for x, y in points
            ]
        else:
            parts.append(_line(points, COLOURS[i], 2))
        parts.append(_text(445 - 90 * i, 16, name, "end", COLOURS[i]))
    return _svg(470, 265, f"{y_label} against {x_label}", parts)


def bars(title, lengths):
    """A labelled bar for each entry, on a logarithmic scale that starts at 1."""
    parts, scale = [_text(0, 14, title, "start")], 220 / math.log(max(lengths.values()))
    for i, (name, length) in enumerate(lengths.items()):
        y, width = 30 + 26 * i, max(scale * math.log(length), 1)
        parts.append(_text(180, y + 14, name, "end"))
        parts.append(f'<rect x="190" y="{y}" width="{width:.1f}" height="19" fill="{COLOURS[0]}"/>')
        parts.append(_text(196 + width, y + 14, f"{length:g}x", "start"))
    return _svg(470, 32 + 26 * len(lengths), title, parts)


def digits(images, labels):
    """Images of 8 by 8 pixels from 0 to 1, with a whole number under each."""
    parts = []
    for i, (image, label) in enumerate(zip(images, labels)):
        for k, ink in enumerate(image):
            place = f'x="{47 * i + 5 * (k % 8)}" y="{5 * (k // 8)}" width="5" height="5"'
            parts.append(f'<rect {place} opacity="{ink:.2f}"/>' if ink else "")
        parts.append(_text(47 * i + 20, 58, int(label)))
    return _svg(47 * len(labels), 64, "handwritten digits", parts)


def layers(*rows):
    """A stack of boxes, the first row at the bottom. A row is names with spaces between them."""
    parts = []
    for level, row in enumerate(reversed(rows)):
        width = 340 / len(row.split())
        for i, name in enumerate(row.split()):
            place = (
                f'x="{i * width + 2:.1f}" y="{level * 30 + 2}" width="{width - 4:.1f}" height="26"'
            )
            colour = COLOURS[name in ("ops", "engine")]
            parts.append(f'<rect {place} rx="4" fill="{colour}" fill-opacity="0.25"/>')
            parts.append(_text((i + 0.5) * width, level * 30 + 20, name))
    return _svg(340, 30 * len(rows), "the parts of the package, each built on those below", parts)


def draw(root, rankdir="LR"):
    return mp.draw_dot(root, rankdir).svg()


KINDS = {"plot": plot, "bars": bars, "digits": digits, "draw": draw, "layers": layers}
