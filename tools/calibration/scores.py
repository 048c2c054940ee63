"""The errors that sum up a set of cases."""
from statistics import mean

from .simulator import Outcome

# A step of the vendor's Add ladder, and the share of the time that it gains on the chip, at least or at most.
LESSONS = (
    ("Larger tiles", "dk-add-2", "dk-add-3", 5.0, 100.0),
    ("Double buffering", "dk-add-3", "dk-add-4", -100.0, 5.0),
    ("Bypassing L2", "dk-add-4", "dk-add-5", 20.0, 100.0),
)


def in_set(outcomes: list[Outcome], name: str) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.case.set == name]


def mean_error(outcomes: list[Outcome]) -> float:
    return mean(abs(outcome.total_error) for outcome in outcomes)


def worst(outcomes: list[Outcome]) -> Outcome:
    return max(outcomes, key=lambda outcome: abs(outcome.total_error))


def pipe_errors(outcomes: list[Outcome], pipe: str) -> list[float]:
    """Of the cases whose kernel has an instruction on the pipe."""
    return [abs(outcome.error(pipe)) for outcome in outcomes
            if pipe in outcome.case.measured and outcome.predicted[pipe]]


def gains(outcomes: list[Outcome], before: str, after: str) -> tuple[float, float]:
    """The measured and the predicted share of the time that a step saves, in percent."""
    by_name = {outcome.case.name: outcome for outcome in outcomes}
    first, second = by_name[before], by_name[after]
    return ((1 - second.case.measured["task_us"] / first.case.measured["task_us"]) * 100,
            (1 - second.predicted["task_us"] / first.predicted["task_us"]) * 100)
