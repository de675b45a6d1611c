"""A bar for each row: how many times better than the best peer, on a logarithmic scale."""
import math
from typing import NamedTuple

LEFT, WIDTH, LINE, TOP = 190, 520, 18, 50
LOWEST, HIGHEST = 0.5, 16


class Ratio(NamedTuple):
    name: str
    value: float
    target: float | None = None


def position(ratio: float) -> float:
    share = math.log(min(max(ratio, LOWEST), HIGHEST) / LOWEST, HIGHEST / LOWEST)
    return round(LEFT + WIDTH * share, 1)


def draw(rows: list[Ratio]) -> str:
    bottom = TOP + LINE * len(rows)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 60}" '
             f'height="{bottom + 10}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{LEFT}" y="18">Times better than the best peer; targets in black</text>']
    for tick in (0.5, 1, 2, 4, 8, 16):
        x = position(tick)
        parts.append(f'<path d="M{x} {TOP - 6}V{bottom}" stroke="#ccc"/>'
                     f'<text x="{x}" y="{TOP - 10}" text-anchor="middle">{tick}</text>')
    for index, (name, ratio, target) in enumerate(rows):
        top = TOP + LINE * index
        start, end = sorted((position(1), position(ratio)))
        colour = "#2b7bba" if ratio >= (target or 1) else "#e08a2e"
        parts.append(f'<text x="{LEFT - 8}" y="{top + 12}" text-anchor="end">{name}</text>'
                     f'<path d="M{start} {top + 8}H{end + 1}" stroke="{colour}" stroke-width="12"/>'
                     f'<text x="{LEFT + WIDTH + 12}" y="{top + 12}">{ratio:.2f}</text>')
        if target:
            parts.append(f'<path d="M{position(target)} {top}v16" stroke="#000" stroke-width="2"/>')
    return "\n".join([*parts, "</svg>\n"])
