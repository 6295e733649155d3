"""Draws the benchmark's results as SVG images."""

import math
from html import escape

WIDTH = 920
LEFT = 150
STYLE = "text{font:13px sans-serif;fill:#222}.title{font-weight:bold;font-size:15px}.grid{stroke:#ddd}"
TUNED = "#1767b3"
BASELINE = "#a9b4bf"


def text(x: float, y: float, content: str, anchor: str = "start", kind: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" class="{kind}">{escape(content)}</text>'


Rows = dict[str, list[tuple[float, str]]]  # Each row has two bars, and each bar a value and a label.


def bars(top: int, title: str, rows: Rows, ticks: dict[float, str]) -> tuple[list[str], int]:
    """Returns the shapes, and where they end. The last of the ticks is the end of the axis."""
    full = (WIDTH - LEFT - 190) / max(ticks)
    bottom = top + 30 + 44 * len(rows)
    shapes = [text(10, top + 5, title, kind="title")]
    for value, label in ticks.items():
        x = LEFT + full * value
        shapes.append(f'<path class="grid" d="M{x:.0f} {top + 20}V{bottom - 8}"/>')
        shapes.append(text(x, bottom + 8, label, "middle"))
    for index, (name, pair) in enumerate(rows.items()):
        y = top + 26 + 44 * index
        shapes.append(text(LEFT - 10, y + 21, name, "end"))
        for (value, label), colour, offset in zip(pair, (TUNED, BASELINE), (0, 17), strict=True):
            shapes.append(
                f'<rect x="{LEFT}" y="{y + offset}" width="{full * value:.0f}" height="15" fill="{colour}"/>'
            )
            shapes.append(text(LEFT + full * value + 6, y + offset + 12, label))
    return shapes, bottom + 20


def curve(top: int, points: list[tuple[int, float, str]]) -> tuple[list[str], int]:
    """Each point is log2 N, a rate and its label. Both axes are logarithmic."""
    height = 260
    low = math.floor(math.log10(min(rate for _, rate, _ in points)))
    high = math.floor(math.log10(max(rate for _, rate, _ in points))) + 1
    first, last = points[0][0], points[-1][0]

    def place(log_n: int, decade: float) -> tuple[float, float]:
        x = LEFT + (WIDTH - LEFT - 130) * (log_n - first) / (last - first)
        return x, top + 25 + height * (high - decade) / (high - low)

    shapes = [text(10, top + 5, "scrypt-jane: hashes a second against N", kind="title")]
    for decade in range(low, high + 1):
        y = place(first, decade)[1]
        shapes += [
            f'<path class="grid" d="M{LEFT} {y:.0f}H{WIDTH - 40}"/>',
            text(LEFT - 10, y + 4, f"1e{decade}", "end"),
        ]
    corners = [place(log_n, math.log10(rate)) for log_n, rate, _ in points]
    line = " ".join(f"{x:.0f},{y:.0f}" for x, y in corners)
    shapes.append(f'<polyline points="{line}" fill="none" stroke="{TUNED}" stroke-width="2"/>')
    for (x, y), (log_n, _, label) in zip(corners, points, strict=True):
        shapes.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{TUNED}"/>')
        shapes += [text(x + 6, y - 7, label), text(x, top + height + 45, f"2^{log_n}", "middle")]
    return shapes, top + height + 60


def image(shapes: list[str], height: int) -> str:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}">'
    start = [head, f"<style>{STYLE}</style>", '<rect width="100%" height="100%" fill="#fff"/>']
    return "\n".join([*start, *shapes, "</svg>\n"])


def draw_ceilings(card: str, rows: Rows, points: list[tuple[int, float, str]]) -> str:
    title = "Fraction of the card's ceiling: the tuned choice, and the conventional T"
    upper, middle = bars(55, title, rows, {quarter / 4: f"{25 * quarter}%" for quarter in range(5)})
    lower, bottom = curve(middle + 25, points)
    return image([text(10, 24, f"ccminer on {card}", kind="title"), *upper, *lower], bottom)


def draw_peers(card: str, rows: Rows) -> str:
    title = f"ccminer on {card} (blue), and the fastest other program on an H100 or H200 (grey)"
    halves = math.ceil(2 * max(value for pair in rows.values() for value, _ in pair))
    return image(*bars(20, title, rows, {half / 2: f"{half / 2:g}x" for half in range(halves + 1)}))
