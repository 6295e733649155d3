"""Draws the benchmark's results as one SVG image."""

import math
from html import escape

WIDTH = 920
LEFT = 130
STYLE = "text{font:13px sans-serif;fill:#222}.title{font-weight:bold;font-size:15px}.grid{stroke:#ddd}"
TUNED = "#1767b3"
BASELINE = "#a9b4bf"


def text(x: float, y: float, content: str, anchor: str = "start", kind: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" class="{kind}">{escape(content)}</text>'


def bars(top: int, rows: dict[str, list[tuple[float, str]]]) -> tuple[list[str], int]:
    """Each row has the tuned and the baseline kernel's share of the ceiling, with a label."""
    full = WIDTH - LEFT - 190
    bottom = top + 30 + 44 * len(rows)
    shapes = [
        text(
            10, top + 5, "Share of the card's ceiling: the tuned choice, and the conventional T", kind="title"
        )
    ]
    for percent in range(0, 101, 25):
        x = LEFT + full * percent / 100
        shapes.append(f'<path class="grid" d="M{x:.0f} {top + 20}V{bottom - 8}"/>')
        shapes.append(text(x, bottom + 8, f"{percent}%", "middle"))
    for index, (name, pair) in enumerate(rows.items()):
        y = top + 26 + 44 * index
        shapes.append(text(LEFT - 10, y + 21, name, "end"))
        for (share, label), colour, offset in zip(pair, (TUNED, BASELINE), (0, 17), strict=True):
            shapes.append(
                f'<rect x="{LEFT}" y="{y + offset}" width="{full * share:.0f}" height="15" fill="{colour}"/>'
            )
            shapes.append(text(LEFT + full * share + 6, y + offset + 12, label))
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


def draw(card: str, rows: dict[str, list[tuple[float, str]]], points: list[tuple[int, float, str]]) -> str:
    upper, middle = bars(55, rows)
    lower, bottom = curve(middle + 25, points)
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom}" width="{WIDTH}">'
    start = [head, f"<style>{STYLE}</style>", '<rect width="100%" height="100%" fill="#fff"/>']
    return "\n".join([*start, text(10, 24, f"ccminer on {card}", kind="title"), *upper, *lower, "</svg>\n"])
