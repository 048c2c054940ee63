"""How far the chip's time lies from the prediction, eight times in ten, for each class of launch."""
from math import exp, log, sqrt
from statistics import mean

from scipy.stats import t as student

from .simulator import Outcome

CLASSES = ("library", "cube", "scalar", "vector", "copy")
CONFIDENCE = 0.8
LEAST_KERNELS = 3
# A class of few kernels borrows from the others: their mean counts as this many kernels more.
BORROWED_KERNELS = 2
# Assumed: what a new kernel adds by needing a mechanism that no measured one showed, as a standard deviation.
UNSEEN_ERROR = 0.06


def squared_errors(outcomes: list[Outcome]) -> list[float]:
    """One for each kernel, since its sizes are not independent evidence."""
    by_kernel: dict[str, list[float]] = {}
    for outcome in outcomes:
        by_kernel.setdefault(outcome.case.kernel, []).append(log(1 + outcome.total_error / 100) ** 2)
    return [mean(errors) for errors in by_kernel.values()]


def spread(left_out: list[Outcome], launch_class: str) -> float | None:
    """The factor either side of a prediction, from Student's t. Nothing without evidence."""
    own = squared_errors([outcome for outcome in left_out if outcome.launch_class == launch_class])
    everyone = squared_errors(left_out)
    if not own or len(everyone) < LEAST_KERNELS:
        return None
    count = len(own) + BORROWED_KERNELS
    variance = (sum(own) + BORROWED_KERNELS * mean(everyone)) / count + UNSEEN_ERROR ** 2
    return round(exp(student.ppf((1 + CONFIDENCE) / 2, count) * sqrt(variance)), 2)


def spread_without(left_out: list[Outcome], outcome: Outcome) -> float | None:
    """The range that a case gets when its own kernel has no part in that either."""
    return spread([other for other in left_out if other.case.kernel != outcome.case.kernel], outcome.launch_class)
