"""Predicted against measured times, as SVG."""
from math import ceil, floor, log10
from xml.sax.saxutils import escape

from .simulator import Outcome

COLOURS = {"vector": "#1f6fb2", "cube": "#d9730d", "matmul object": "#7a4fb0", "varied": "#2a9d5c",
           "register": "#c2308a", "mixed": "#8a6d00", "SIMT": "#2a9d5c", "report only": "#808080"}
LEFT, TOP, SIDE, STRIP = 70, 30, 400, 300


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{extra}>{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str = "#e4e4e4") -> str:
    return f'<line x1="{x1:.0f}" y1="{y1:.0f}" x2="{x2:.0f}" y2="{y2:.0f}" stroke="{colour}"/>'


def dot(x: float, y: float, colour: str, title: str) -> str:
    return (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}" opacity=".7">'
            f'<title>{escape(title)}</title></circle>')


def time_label(exponent: int) -> str:
    return f"{10 ** (exponent % 3)} {('µs', 'ms', 's')[exponent // 3]}"


def plot(outcomes: list[Outcome]) -> str:
    """On the left the times on logarithmic axes, which hide errors; on the right the errors themselves."""
    times = [outcome.case.measured[outcome.case.total] for outcome in outcomes]
    low, high = floor(log10(min(times))), ceil(log10(max(times)))
    reach = ceil(max(abs(outcome.total_error) for outcome in outcomes) / 20) * 20
    bottom, middle = TOP + SIDE, LEFT + SIDE + 40 + STRIP / 2

    def along(time: float) -> float:
        return (log10(time) - low) / (high - low) * SIDE

    parts = []
    for exponent in range(low, high + 1):
        offset = along(10 ** exponent)
        parts += [line(LEFT + offset, TOP, LEFT + offset, bottom),
                  line(LEFT, bottom - offset, LEFT + SIDE, bottom - offset),
                  text(LEFT + offset, bottom + 16, time_label(exponent)),
                  text(LEFT - 6, bottom - offset + 4, time_label(exponent), "end")]
    for error in range(-reach, reach + 1, reach // 4):
        x = middle + error / reach * STRIP / 2
        parts += [line(x, TOP, x, bottom, "#888" if error == 0 else "#e4e4e4"), text(x, bottom + 16, f"{error:+d}")]
    parts += [line(LEFT, bottom, LEFT + SIDE, TOP, "#888"), text(LEFT + SIDE / 2, bottom + 36, "Predicted"),
              text(14, TOP + SIDE / 2, "Measured", extra=f' transform="rotate(-90 14 {TOP + SIDE / 2:.0f})"'),
              text(middle, bottom + 36, "Error of the prediction, %")]
    for outcome, time in zip(outcomes, times):
        colour, y = COLOURS[outcome.case.set], bottom - along(time)
        parts += [dot(LEFT + along(outcome.predicted[outcome.case.total]), y, colour, outcome.case.name),
                  dot(middle + outcome.total_error / reach * STRIP / 2, y, colour, outcome.case.name)]
    shown = [name for name in COLOURS if any(outcome.case.set == name for outcome in outcomes)]
    for row, name in enumerate(shown):
        parts += [dot(LEFT + 16, TOP + 16 + row * 18, COLOURS[name], name),
                  text(LEFT + 26, TOP + 20 + row * 18, name, "start")]
    width, height = LEFT + SIDE + STRIP + 64, bottom + 50
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
            f'font-family="sans-serif" font-size="12">\n<rect width="{width}" height="{height}" fill="white"/>\n'
            + "\n".join(parts) + "\n</svg>\n")
