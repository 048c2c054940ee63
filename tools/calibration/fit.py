"""Fits constants to measured cases with few runs of the simulator.

A time is nearly a sum of costs, so it is nearly linear in each constant's slowness. The slopes are measured once. Each
round then solves a robust least-squares problem on them, and runs the cases to see where it really got to.
"""
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterable, TypeVar

import numpy as np
from scipy.optimize import least_squares

from .cases import Case
from .constants import Constant, Values, chip_keys
from .simulator import Outcome, predict

# The errors that count alike, as logarithms: of a case's total, of its other figures, and of a constant's change.
TOTAL_SCALE, PART_SCALE, PRIOR_SCALE = 0.04, 0.15, 0.3
# Slopes are measured with a constant this much slower. One that changes no figure by more than the least effect, in
# units of the scales above, has no slope.
STEP, LEAST_EFFECT = 1.1, 0.05
# A round moves a constant by at most this factor, and is kept only if it lowers the loss by the least gain.
STRIDE, LEAST_GAIN, ROUNDS = 1.6, 0.02, 6

# By figure and constant: the figure's relative change for a relative change of the slowness.
Slopes = dict[str, dict[str, float]]
Array = np.ndarray[Any, np.dtype[np.float64]]
Item = TypeVar("Item")
Result = TypeVar("Result")


def figures_of(outcome: Outcome) -> list[str]:
    """A pipe that the model leaves idle says nothing about its constants."""
    return [key for key in outcome.case.measured if outcome.predicted[key] > 0]


def scale_of(case: Case, figure: str) -> float:
    return TOTAL_SCALE if figure == case.total else PART_SCALE


class Fit:
    def __init__(self, program: Path, chip: str, constants: list[Constant], cases: list[Case], jobs: int | None,
                 options: list[str]) -> None:
        self.program, self.chip, self.constants, self.cases = program, chip, constants, cases
        self.jobs, self.options = jobs or os.cpu_count(), options
        self.slopes: dict[str, Slopes] = {}
        self.priors = np.array([constant.prior for constant in constants])
        self.values = {constant.key: constant.present for constant in constants}
        self.outcomes = self.run_all(cases, self.values)

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, items))

    def constants_of(self, case: Case) -> list[Constant]:
        """Not those for which the case's chip has a value of its own."""
        own, shared = chip_keys(self.program, case.chip), chip_keys(self.program, self.chip)
        return [constant for constant in self.constants if own.get(constant.key) == shared[constant.key]]

    def run(self, case: Case, values: Values) -> Outcome:
        settings = [f"chip.{constant.key}={constant.text(values[constant.key])}" for constant in self.constants_of(case)
                    if values.get(constant.key, constant.present) != constant.present]
        return predict(case, self.program, [*self.options, *(word for each in settings for word in ("--set", each))])

    def run_all(self, cases: list[Case], values: Values) -> list[Outcome]:
        return self.each(lambda case: self.run(case, values), cases)

    def slopes_of(self, outcome: Outcome, constants: list[Constant]) -> Slopes:
        """Slows many constants at once, and halves only the sets that have an effect."""
        case = outcome.case
        base = outcome
        if case.smaller:
            case = replace(case, run=case.smaller)
            base = self.run(case, {})
        figures = figures_of(base)
        scales = np.array([scale_of(case, figure) for figure in figures])
        slopes: Slopes = {figure: {} for figure in figures}

        def stepped(constant: Constant) -> float:
            slower = constant.slowness_bounds[1] > 1
            value = constant.value_at(STEP if slower else 1 / STEP)
            return value if value != constant.present else value + (1 if slower != constant.is_rate else -1)

        def effect_of(group: list[Constant]) -> Array:
            times = self.run(case, {constant.key: stepped(constant) for constant in group}).predicted
            return np.array([times[figure] / base.predicted[figure] - 1 for figure in figures])

        def search(group: list[Constant], effect: Array, measured: bool) -> None:
            if np.all(np.abs(effect) < LEAST_EFFECT * scales):
                return
            if len(group) == 1:
                for figure, change in zip(figures, effect if measured else effect_of(group)):
                    slopes[figure][group[0].key] = float(change) / (group[0].slowness(stepped(group[0])) - 1)
                return
            first, second = group[:len(group) // 2], group[len(group) // 2:]
            of_first = effect_of(first)
            search(first, of_first, True)
            search(second, effect - of_first, False)

        if constants:
            search(constants, effect_of(constants), True)
        return slopes

    def measure_slopes(self, store: Path | None) -> None:
        """`store` keeps them for later fits, which then measure only new cases and constants."""
        known = json.loads(store.read_text(encoding="utf-8")) if store and store.exists() else {}

        def complete(outcome: Outcome) -> None:
            entry = known.get(outcome.case.name, {"tried": [], "slopes": {}})
            new = [constant for constant in self.constants_of(outcome.case) if constant.key not in entry["tried"]]
            for figure, slopes in (self.slopes_of(outcome, new) if new else {}).items():
                entry["slopes"].setdefault(figure, {}).update(slopes)
            entry["tried"] += [constant.key for constant in new]
            known[outcome.case.name] = entry
            self.slopes[outcome.case.name] = entry["slopes"]

        try:
            self.each(complete, self.outcomes)
        finally:
            if store:
                store.write_text(json.dumps(known), encoding="utf-8")

    def slownesses(self, values: Values) -> Array:
        return np.array([constant.slowness(values[constant.key]) for constant in self.constants])

    def residuals(self, outcomes: list[Outcome]) -> Callable[[Array], Array]:
        """As a function of the slownesses, by the slopes, from `outcomes` at the present values."""
        rows = [(outcome, figure) for outcome in outcomes for figure in figures_of(outcome)]
        slopes = np.array([[self.slopes[outcome.case.name].get(figure, {}).get(constant.key, 0.0)
                            for constant in self.constants] for outcome, figure in rows])
        errors = np.log([outcome.predicted[figure] / outcome.case.measured[figure] for outcome, figure in rows])
        scales = np.array([scale_of(outcome.case, figure) for outcome, figure in rows])

        def growth(slowness: Array) -> Array:
            return np.log(np.maximum(1 + slopes @ (slowness - 1), 0.01))

        here = growth(self.slownesses(self.values))
        return lambda slowness: np.concatenate([(errors + growth(slowness) - here) / scales,
                                                np.log(slowness / self.priors) / PRIOR_SCALE])

    def loss(self, outcomes: list[Outcome], values: Values) -> float:
        errors = [np.log(outcome.predicted[figure] / outcome.case.measured[figure]) / scale_of(outcome.case, figure)
                  for outcome in outcomes for figure in figures_of(outcome)]
        residuals = np.concatenate([errors, np.log(self.slownesses(values) / self.priors) / PRIOR_SCALE])
        return float(np.sum(np.sqrt(1 + residuals ** 2) - 1))

    def solve(self, outcomes: list[Outcome], stride: float) -> Values:
        """Whole numbers are rounded first, so that the others can make up for that."""
        residuals, point = self.residuals(outcomes), self.slownesses(self.values)
        bounds = np.array([constant.slowness_bounds for constant in self.constants])
        low, high = np.maximum(bounds[:, 0], point / stride), np.minimum(bounds[:, 1], point * stride)
        for free in (low < high, (low < high) & np.array([not constant.whole for constant in self.constants])):
            def of_free(part: Array) -> Array:
                point[free] = part
                return residuals(point)

            if free.any():
                start = np.clip(point, low, high)[free]
                point[free] = least_squares(of_free, start, bounds=(low[free], high[free]), loss="soft_l1").x
            # A change below the noise of the measurements is none.
            point[np.abs(point - 1) < 0.004] = 1
            values = {each.key: each.value_at(float(slowness)) for each, slowness in zip(self.constants, point)}
            point = self.slownesses(values)
        return values

    def improve(self, report: Callable[[str], None]) -> None:
        stride, loss = STRIDE, self.loss(self.outcomes, self.values)
        for number in range(1, ROUNDS + 1):
            values = self.solve(self.outcomes, stride)
            hoped = float(np.sum(np.sqrt(1 + self.residuals(self.outcomes)(self.slownesses(values)) ** 2) - 1))
            if hoped >= loss * (1 - LEAST_GAIN):
                return
            outcomes = self.run_all(self.cases, values)
            reached = self.loss(outcomes, values)
            report(f"Round {number}: the loss is {loss:.1f}, the slopes promise {hoped:.1f}, runs give {reached:.1f}")
            if reached < loss * (1 - LEAST_GAIN):
                self.values, self.outcomes, loss = values, outcomes, reached
            else:
                stride **= 0.4

    def left_out(self, cases: list[Case]) -> list[Outcome]:
        """Really runs each case, with constants that are solved for without any case of its kernel."""
        values = {kernel: self.solve([each for each in self.outcomes if each.case.kernel != kernel], STRIDE ** 2)
                  for kernel in dict.fromkeys(case.kernel for case in cases)}
        inherited = {each.key: each.inherited for each in self.constants if each.inherited is not None}
        for kernel, keys in self.sole_evidence().items():
            values.get(kernel, {}).update((key, inherited[key]) for key in keys if key in inherited)
        return self.each(lambda case: self.run(case, values[case.kernel]), cases)

    def kept_when_left_out(self) -> dict[str, list[str]]:
        """By kernel, the constants that only it shows, and that have no inherited value to go back to."""
        new = {each.key for each in self.constants if each.inherited is None}
        return {kernel: [key for key in keys if key in new] for kernel, keys in self.sole_evidence().items()}

    def sole_evidence(self) -> dict[str, list[str]]:
        """By kernel, the constants that matter to it and to no other."""
        kernels: dict[str, set[str]] = {}
        for case in self.cases:
            for figure, slopes in self.slopes[case.name].items():
                for key, slope in slopes.items():
                    if figure in case.measured and abs(slope) > scale_of(case, figure) / 2:
                        kernels.setdefault(key, set()).add(case.kernel)
        alone: dict[str, list[str]] = {}
        for constant in self.constants:
            if len(kernels.get(constant.key, ())) == 1:
                alone.setdefault(kernels[constant.key].pop(), []).append(constant.key)
        return alone
