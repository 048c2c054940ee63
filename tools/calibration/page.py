"""Fills in the figures of the accuracy page, whose prose is in page.md."""
from statistics import mean
from string import Template

from .cases import FOLDER, PIPES
from .scores import LESSONS, gains, in_set, mean_error, pipe_errors, worst
from .simulator import Outcome

SCORED_SETS = ("vector", "cube", "matmul object", "more kernels", "loops")


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [heading, ["---"] * len(heading), *rows])


def time_text(microseconds: float) -> str:
    return f"{microseconds:,.0f}" if microseconds >= 1000 else f"{microseconds:.4g}"


def pair(outcome: Outcome, key: str) -> str:
    if key not in outcome.case.measured:
        return ""
    return f"{time_text(outcome.predicted[key])} / {time_text(outcome.case.measured[key])}"


def source_of(outcome: Outcome) -> tuple[str, str]:
    return outcome.case.source


def case_table(outcomes: list[Outcome], sources: list[tuple[str, str]]) -> str:
    pipes = [pipe for pipe in PIPES if any(pipe in outcome.case.measured for outcome in outcomes)]
    rows = [[outcome.case.name, outcome.case.description, outcome.case.chip,
             pair(outcome, outcome.case.total), f"{outcome.total_error:+.1f}%",
             *(pair(outcome, pipe) for pipe in pipes), str(sources.index(source_of(outcome)) + 1)]
            for outcome in outcomes]
    return table(["Case", "Kernel", "Chip", "Total", "Error", *pipes, "Source"], rows)


def page(outcomes: list[Outcome]) -> str:
    sources = list(dict.fromkeys(map(source_of, outcomes)))
    vector = in_set(outcomes, "vector")
    scored = [(name, cases) for name in SCORED_SETS if (cases := in_set(outcomes, name))]
    return Template((FOLDER / "page.md").read_text(encoding="utf-8")).substitute(
        totals=table(["Set", "Cases", "Mean error", "Worst error"],
                     [[name, str(len(cases)), f"{mean_error(cases):.1f}%",
                       f"{worst(cases).total_error:+.1f}% ({worst(cases).case.name})"] for name, cases in scored]),
        pipes=table(["Pipe", "Cases", "Mean error"],
                    [[pipe, str(len(errors)), f"{mean(errors):.1f}%"]
                     for pipe in PIPES if (errors := pipe_errors(vector, pipe))]),
        ladder=table(["Step", "On the chip", "Predicted"],
                     [[name, *(f"{gain:.1f}%" for gain in gains(outcomes, before, after))]
                      for name, before, after, _, _ in LESSONS]),
        cases="\n\n".join(f"### {name.capitalize()}\n\n{case_table(cases, sources)}"
                          for name in (*SCORED_SETS, "report only") if (cases := in_set(outcomes, name))),
        sources="\n".join(f"{number}. `{repository}`, `{path}`"
                          for number, (repository, path) in enumerate(sources, 1)))
