"""Fills in the figures of the accuracy page, whose prose is in page.md."""
from statistics import mean
from string import Template

from .cases import ATLAS_A2, FOLDER, PIPES, Family
from .scores import (LESSONS, LeftOut, busiest_pipes, gains, in_set, mean_error, median_width, pipe_errors,
                     read_left_out, worst)
from .simulator import Outcome


def table(heading: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [heading, ["---"] * len(heading), *rows])


def time_text(microseconds: float) -> str:
    return f"{microseconds:,.0f}" if microseconds >= 1000 else f"{microseconds:.4g}"


def pair(outcome: Outcome, key: str) -> str:
    unit = 1000 if outcome.case.set == "loops" else 1
    return f"{time_text(outcome.predicted[key] * unit)} / {time_text(outcome.case.measured[key] * unit)}"


def pipe_cell(outcome: Outcome, pipe: str) -> str:
    return "; ".join(f"{key[:-len(pipe)].replace('.', ' ')}{pair(outcome, key)}" for key in outcome.case.pipes
                     if key.split(".")[-1] == pipe)


def case_table(outcomes: list[Outcome], sources: list[tuple[str, str]], left_out: list[LeftOut]) -> str:
    unseen = {case.name: f"{case.error:+.1f}%" for case in left_out}
    heading = ["Case", "Kernel", "Chip", "Total", "Error", "Left out", *PIPES, "Source"]
    rows = [[outcome.case.name, outcome.case.description, outcome.case.chip, pair(outcome, outcome.case.total),
             f"{outcome.total_error:+.1f}%", unseen.get(outcome.case.name, ""),
             *(pipe_cell(outcome, pipe) for pipe in PIPES), str(sources.index(outcome.case.source) + 1)]
            for outcome in outcomes]
    used = [column for column in range(len(heading)) if any(row[column] for row in rows)]
    return table([heading[column] for column in used], [[row[column] for column in used] for row in rows])


def totals_row(name: str, outcomes: list[Outcome], left_out: list[LeftOut]) -> list[str]:
    row = [name, str(len(outcomes)), f"{mean_error(outcomes):.1f}%",
           f"{worst(outcomes).total_error:+.1f}% ({worst(outcomes).case.name})"]
    if not left_out:
        return [*row, "", ""]
    furthest = max(left_out, key=lambda case: abs(case.error))
    return [*row, f"{mean(abs(case.error) for case in left_out):.1f}%", f"{furthest.error:+.1f}% ({furthest.name})"]


def range_row(name: str, cases: list[LeftOut]) -> list[str]:
    held = sum(case.in_range for case in cases)
    return [name, str(len({case.kernel for case in cases})), str(len(cases)), f"{held} ({held / len(cases):.0%})",
            f"{median_width(cases):.0f}%" if any(case.spread for case in cases) else ""]


def busiest_text(outcomes: list[Outcome]) -> str:
    pipes = {each.case.name: busiest_pipes(each) for each in outcomes if len(each.case.pipes) > 1}
    wrong = [f"{name} ({model} for {chip})" for name, (chip, model) in pipes.items() if chip != model]
    right = len(pipes) - len(wrong)
    return (f"The busiest pipe is the chip's in {right} of the {len(pipes)} cases that publish two pipes or more "
            f"({right / len(pipes):.0%})." + (f"\nIt is not in {', '.join(wrong)}." if wrong else ""))


def figures(family: Family, outcomes: list[Outcome], sources: list[tuple[str, str]]) -> dict[str, str]:
    left_out = read_left_out(family)
    scored = [outcome for outcome in outcomes if outcome.case.set in family.sets]
    launches = [outcome for outcome in scored if outcome.case.total == "task_us"]
    own = {case.kernel: case.own_constants.split() for case in left_out if case.own_constants}
    unit = family.left_out_unit
    return {
        "totals": table(["Set", "Cases", "Mean error", "Worst", "Left out: mean", "Left out: worst"],
                        [*(totals_row(name, in_set(outcomes, name), [case for case in left_out if case.set == name])
                           for name in family.sets), totals_row("**All whole launches**", launches, left_out)]),
        "own_constants": table([unit.capitalize(), f"Constants that no other {unit} shows"],
                               [[kernel, ", ".join(f"`{key}`" for key in keys)] for kernel, keys in own.items()]),
        "ranges": table(["Class", f"{unit.capitalize()}s", "Cases", "In the range", "Median width"],
                        [*(range_row(f"`{name}`", [case for case in left_out if case.launch_class == name])
                           for name in sorted({case.launch_class for case in left_out})),
                         range_row("**All**", left_out)]),
        "pipes": table(["Pipe", "Figures", "Mean error"],
                       [[pipe, str(len(errors)), f"{mean(errors):.1f}%"]
                        for pipe in PIPES if (errors := pipe_errors(scored, pipe))]),
        "busiest": busiest_text(scored),
        "cases": "\n\n".join(
            f"### {name[0].upper()}{name[1:]}\n\n{case_table(in_set(outcomes, name), sources, left_out)}"
            for name in (*family.sets, "report only"))}


def page(by_family: dict[Family, list[Outcome]]) -> str:
    """A family's figures have its suffix in the template, as in $totals_950."""
    sources = list(dict.fromkeys(outcome.case.source for outcomes in by_family.values() for outcome in outcomes))
    return Template((FOLDER / "page.md").read_text(encoding="utf-8")).substitute(
        {name + family.suffix.replace("-", "_"): text for family, outcomes in by_family.items()
         for name, text in figures(family, outcomes, sources).items()},
        ladder=table(["Step", "On the chip", "Predicted"],
                     [[name, *(f"{gain:.1f}%" for gain in gains(by_family[ATLAS_A2], before, after))]
                      for name, before, after, _, _ in LESSONS]),
        sources="\n".join(f"{number}. `{repository}`, `{path}`"
                          for number, (repository, path) in enumerate(sources, 1)))
