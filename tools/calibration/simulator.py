"""What the simulator predicts for a case."""
import json
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .cases import PIPES, Case, Settings


class Refusal(Exception):
    """Why a tool cannot go on, in words for its user."""


@dataclass(frozen=True)
class Outcome:
    case: Case
    # By the keys of Case.measured.
    predicted: dict[str, float]
    launch_class: str

    def error(self, key: str) -> float:
        """In percent; positive if the model is too slow."""
        return (self.predicted[key] / self.case.measured[key] - 1) * 100

    @property
    def total_error(self) -> float:
        return self.error(self.case.total)


def times_of(launch: dict[str, Any], case: Case) -> dict[str, float]:
    times = {"task_us": launch["duration_us"], "core_us": launch["core_time_us"]}
    stretch = launch["duration_us"] / launch["core_time_us"] if case.pipes_by_ratio else 1
    kinds = {"": launch} | {f"{name}.": kind for name, kind in launch.get("core_kinds", {}).items()}
    for prefix, kind in kinds.items():
        times |= {prefix + pipe: kind["pipes"].get(pipe, {}).get("busy_us", 0.0) * stretch for pipe in PIPES}
    return {key: time * case.scale for key, time in times.items()}


def simulate(program: Path, run_file: Path, chip: str, options: list[str], out: Path) -> dict[str, Any]:
    """The launch's part of summary.json."""
    command = [str(program), "run", str(run_file), "--chip", chip, "--timing-only", "--no-checks", "--no-trace",
               "-o", str(out), *options]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise Refusal(f"{run_file.name} did not run:\n{finished.stderr.strip()}")
    launches = json.loads((out / "summary.json").read_text(encoding="utf-8"))["launches"]
    if len(launches) != 1:
        raise Refusal(f"{run_file.name} makes {len(launches)} launches, and a case has one")
    return dict(launches[0])


def write_run_file(contents: Settings, path: Path) -> Path:
    """With its data files beside it."""
    def save(data: bytes) -> str:
        name = f"{zlib.crc32(data):x}.bin"
        path.with_name(name).write_bytes(data)
        return name

    path.write_text(json.dumps(contents, default=save), encoding="utf-8")
    return path


def predict(case: Case, program: Path, options: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        run_file = case.run
        if not isinstance(run_file, Path):
            run_file = write_run_file(run_file, Path(scratch) / f"{case.name}.yaml")
        launch = simulate(program, run_file, case.chip, options, Path(scratch))
    return Outcome(case, times_of(launch, case), launch["class"])
