"""The constants of a chip file that a fit may change, and how to write them back."""
import re
import subprocess
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Iterator

import yaml  # type: ignore[import]

from .simulator import Refusal

# These were read off counters or written by the fit, and are no continuous costs.
NOT_COSTS = ("memory.sector", "ranges.")
# A fit moves a constant by at most the first of these factors that the chip file takes.
REACHES = (3.0, 2.0, 1.5, 1.2)

Values = dict[str, float]


@dataclass(frozen=True)
class Constant:
    """A fit works on its slowness: 1 for the present value, and 2 where what it governs takes twice as long."""

    key: str
    # As in the chip file. Of a row of vector costs, only the first number is fitted.
    entry: Any
    present: float
    unit: str
    whole: bool = False
    slowness_bounds: tuple[float, float] = (1, 1)
    # What the chip would have without this fit: the value of the chip that its file extends.
    inherited: float | None = None

    @property
    def is_rate(self) -> bool:
        return self.key.endswith("rate")

    @property
    def prior(self) -> float:
        """The slowness that a fit tends towards."""
        return self.slowness(self.inherited) if self.inherited else 1

    def slowness(self, value: float) -> float:
        return self.present / value if self.is_rate else value / self.present

    def value_at(self, slowness: float) -> float:
        """Rounded as a chip file would have it."""
        value = self.present / slowness if self.is_rate else self.present * slowness
        if slowness == 1:
            return value
        return max(1, round(value)) if self.whole or value >= 100 else float(f"{value:.3g}")

    def text(self, value: float) -> str:
        if isinstance(self.entry, list):
            return str([int(value), *self.entry[1:]])
        return f"{value:g} {self.unit}".strip()


def annotated(group: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, member in group.items():
        if not isinstance(member, dict):
            yield prefix + name, {"value": member}
        elif "value" in member:
            yield prefix + name, member
        else:
            yield from annotated(member, f"{prefix}{name}.")


@cache
def chip_keys(program: Path, chip: str) -> dict[str, dict[str, Any]]:
    printed = subprocess.run([str(program), "chips", chip], capture_output=True, text=True, check=False)
    if printed.returncode != 0:
        raise Refusal(printed.stderr.strip())
    return dict(annotated(yaml.safe_load(printed.stdout)))


def number_in(entry: Any) -> re.Match[str] | None:
    return re.fullmatch(r"([\d.]+) *(ns|GB/s|)", str(entry[0] if isinstance(entry, list) else entry))


def plain_constant(key: str, entry: Any) -> Constant | None:
    """Nothing for a switch, a size or a zero, which no factor can change."""
    number = number_in(entry)
    return Constant(key, entry, float(number[1]), number[2]) if number and float(number[1]) > 0 else None


def with_limits(constant: Constant, program: Path, chip: str) -> Constant:
    """Asks the simulator which values it takes."""
    def takes(text: str) -> bool:
        command = [str(program), "chips", chip, "--set", f"chip.{constant.key}={text}"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    whole = isinstance(constant.entry, list) or not takes(f"{constant.present * 0.9871:f} {constant.unit}".strip())
    whole = whole and constant.present.is_integer()
    typed = Constant(constant.key, constant.entry, constant.present, constant.unit, whole)
    low, high = (next((typed.slowness(value) for reach in REACHES
                       if takes(typed.text(value := typed.value_at(reach ** power)))), 1.0) for power in (-1, 1))
    return Constant(constant.key, constant.entry, constant.present, constant.unit, whole, (low, high))


def constants_to_fit(program: Path, chip: str, also: list[str]) -> list[Constant]:
    keys = chip_keys(program, chip)
    for key in also:
        if key not in keys or plain_constant(key, keys[key]["value"]) is None:
            raise Refusal(f"--fit {key}: `ascsim chips {chip}` shows no time, rate or number above zero with that key")
    chosen = (plain_constant(key, member["value"]) for key, member in keys.items()
              if key in also or ("fitted" in member and not key.startswith(NOT_COSTS)))
    limited = (with_limits(constant, program, chip) for constant in chosen if constant)
    return [constant for constant in limited if constant.slowness_bounds != (1, 1)]


def constants_of_file(program: Path, chip_file: Path, also: list[str]) -> list[Constant]:
    """Those that a built-in chip's own file has, so that they can be written back."""
    document = yaml.safe_load(chip_file.read_text(encoding="utf-8"))
    own = dict(annotated(document))
    parent = chip_keys(program, document["extends"]) if "extends" in document else {}
    if missing := [key for key in also if key not in own]:
        raise Refusal(f"--fit {missing[0]}: {chip_file} does not have that key")

    def with_inherited(constant: Constant) -> Constant:
        number = number_in(parent.get(constant.key, {}).get("value"))
        return replace(constant, inherited=float(number[1])) if number and number[2] == constant.unit else constant

    return [with_inherited(each) for each in constants_to_fit(program, chip_file.stem, also) if each.key in own]


def rewritten(text: str, changes: dict[str, str]) -> str:
    """A chip file with other values for some of its annotated keys, and all else as it was."""
    places = []
    for key, value in changes.items():
        node = yaml.compose(text)
        for step in (*key.split("."), "value"):
            node = next(member for name, member in node.value if name.value == step)
        places.append((node.start_mark.index, node.end_mark.index, value))
    for start, end, value in sorted(places, reverse=True):
        text = text[:start] + value + text[end:]
    return text


def derived_chip(heading: dict[str, Any], changes: dict[str, dict[str, Any] | None]) -> str:
    document = dict(heading)
    for key, member in changes.items():
        *groups, name = key.split(".")
        group = document
        for step in groups:
            group = group.setdefault(step, {})
        group[name] = member
    return str(yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=120))
