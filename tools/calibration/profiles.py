"""Cases from a user's run files and the folders that msprof wrote for them."""
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from .cases import Case
from .simulator import Refusal, simulate

Launch = dict[str, Any]


def both_launches(program: Path, chip: str, run_file: Path, profile: Path) -> tuple[Launch, list[Launch]]:
    """The simulated launch, and the measured ones of its kernel."""
    with tempfile.TemporaryDirectory() as scratch:
        simulate(program, run_file, chip, [], Path(scratch))
        compared = subprocess.run([str(program), "compare", scratch, str(profile), "--json"], capture_output=True,
                                  text=True, check=False)
    if compared.returncode != 0:
        raise Refusal(compared.stderr.strip())
    launches = json.loads(compared.stdout)
    simulated, measured = launches["a"][0], launches["b"]
    names = sorted({launch["kernel"] for launch in measured})
    fitting = [name for name in names if name == simulated["kernel"] or len(names) == 1]
    fitting = fitting or [name for name in names if simulated["kernel"] in name]
    if len(fitting) != 1:
        raise Refusal(f"{profile}: cannot tell which of {', '.join(names)} is {simulated['kernel']}; profile it alone")
    return simulated, [launch for launch in measured if launch["kernel"] == fitting[0]]


def times_of_profile(launch: Launch, simulated: Launch) -> dict[str, float]:
    times = {"task_us": launch["duration_us"]}
    kinds = [kind for kind in ("aic", "aiv") if simulated[kind]]
    for kind in kinds:
        if launch[kind]:
            prefix = f"{kind}." if len(kinds) > 1 else ""
            times |= {prefix + pipe: busy for pipe, busy in launch[kind]["busy_us"].items()}
            times |= {} if prefix else {"core_us": launch[kind]["core_time_us"]}
    return {key: time for key, time in times.items() if time}


def measured_case(program: Path, chip: str, run_file: Path, profile: Path) -> tuple[Case, set[float]]:
    """With the clocks that the profile reports. Repeated launches give their medians."""
    simulated, launches = both_launches(program, chip, run_file, profile)
    blocks = {launch["block_dim"] for launch in launches} - {None, simulated["block_dim"]}
    if blocks:
        raise Refusal(f"{profile} has a launch of {min(blocks):g} blocks, "
                      f"but {run_file} has {simulated['block_dim']:g}")
    times = [times_of_profile(launch, simulated) for launch in launches]
    measured = {key: median(each[key] for each in times) for key in times[0] if all(key in each for each in times)}
    if not measured.keys() & {"task_us", "core_us"}:
        raise Refusal(f"{profile} has neither a task duration nor a core time")
    case = Case(f"{run_file} {profile}", "measured", simulated["kernel"], chip, run_file, measured)
    return case, {launch["clock_mhz"] for launch in launches} - {None}
