"""The errors that sum up a set of cases."""
import csv
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from statistics import mean, median

from .cases import FOLDER, Family
from .simulator import Outcome

# A step of the vendor's Add ladder, and the share of the time that it gains on the chip, at least or at most.
LESSONS = (
    ("Larger tiles", "dk-add-2", "dk-add-3", 5.0, 100.0),
    ("Double buffering", "dk-add-3", "dk-add-4", -100.0, 5.0),
    ("Bypassing L2", "dk-add-4", "dk-add-5", 20.0, 100.0),
)


@dataclass(frozen=True)
class LeftOut:
    """A case as it comes out when its kernel has no part in the constants or the ranges."""

    name: str
    set: str
    kernel: str
    launch_class: str
    # In percent.
    error: float
    # Zero if the other kernels give its class no range.
    spread: float
    # The constants that only its kernel shows.
    own_constants: str

    @property
    def in_range(self) -> bool:
        return self.spread > 0 and 1 / self.spread <= 1 + self.error / 100 <= self.spread


def left_out_file(family: Family) -> Path:
    return FOLDER / f"left_out{family.suffix}.csv"


def write_left_out(family: Family, cases: list[LeftOut]) -> None:
    with open(left_out_file(family), "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([[each.name for each in fields(LeftOut)], *map(astuple, cases)])


def read_left_out(family: Family) -> list[LeftOut]:
    with open(left_out_file(family), newline="", encoding="utf-8") as file:
        return [LeftOut(name, group, kernel, kind, float(error), float(spread), own)
                for name, group, kernel, kind, error, spread, own in list(csv.reader(file))[1:]]


def median_width(cases: list[LeftOut]) -> float:
    """Of the ranges, in percent of the predicted time."""
    return median((case.spread - 1 / case.spread) * 100 for case in cases if case.spread)


def in_set(outcomes: list[Outcome], name: str) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.case.set == name]


def mean_error(outcomes: list[Outcome]) -> float:
    return mean(abs(outcome.total_error) for outcome in outcomes)


def worst(outcomes: list[Outcome]) -> Outcome:
    return max(outcomes, key=lambda outcome: abs(outcome.total_error))


def pipe_errors(outcomes: list[Outcome], pipe: str) -> list[float]:
    """Of the cases whose kernel has an instruction on the pipe. A mixed kernel counts once for each kind of core."""
    return [abs(outcome.error(key)) for outcome in outcomes for key in outcome.case.pipes
            if key.split(".")[-1] == pipe and outcome.predicted[key]]


def busiest_pipes(outcome: Outcome) -> tuple[str, str]:
    """On the chip and in the model, among the pipes that were published."""
    pipes = outcome.case.pipes
    return max(pipes, key=outcome.case.measured.__getitem__), max(pipes, key=outcome.predicted.__getitem__)


def gains(outcomes: list[Outcome], before: str, after: str) -> tuple[float, float]:
    """The measured and the predicted share of the time that a step saves, in percent."""
    by_name = {outcome.case.name: outcome for outcome in outcomes}
    first, second = by_name[before], by_name[after]
    return ((1 - second.case.measured["task_us"] / first.case.measured["task_us"]) * 100,
            (1 - second.predicted["task_us"] / first.predicted["task_us"]) * 100)
