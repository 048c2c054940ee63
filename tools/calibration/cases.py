"""The measured cases, and what the simulator predicts for each."""
import csv
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

FOLDER = Path(__file__).resolve().parent
PIPES = ("VECTOR", "SCALAR", "MTE2", "MTE3", "MTE1", "CUBE", "FIXP")

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Kernel:
    source: str
    # The elements of each of its half tensors, in the order of its parameters.
    tensors: Callable[[Arguments], list[int]]


KERNELS = {
    "queue_add": Kernel("vector_cases.cpp", lambda a: [a["length"]] * 3),
    "queue_relu": Kernel("vector_cases.cpp", lambda a: [a["length"]] * 2),
    "placed_add": Kernel("vector_cases.cpp", lambda a: [a["length"]] * 3),
    "load_matrix": Kernel("vector_cases.cpp", lambda a: [a["rows"] * a["columns"]]),
    "to_strips": Kernel("vector_cases.cpp", lambda a: [a["side_length"] ** 2] * 2),
    "add_loop": Kernel("vector_cases.cpp", lambda a: []),
    "load_strips": Kernel("cube_cases.cpp", lambda a: [a["rows"] * a["columns"]]),
    "pipelined_matmul": Kernel("cube_cases.cpp", lambda a: [a["side_length"] ** 2] * 3),
    "object_matmul": Kernel("matmul_cases.cpp", lambda a: [8192 * 8192] * 3),
}


@dataclass(frozen=True)
class Case:
    row: dict[str, str]

    @property
    def name(self) -> str:
        return self.row["id"]

    @property
    def slow(self) -> bool:
        """Whole products through the Matmul object take seconds each, and have no error to keep to."""
        return self.row["set"] == "matmul object" and self.row["scale"] == "1"

    @property
    def measured(self) -> dict[str, float]:
        return {key: float(self.row[key]) for key in ("task_us", "core_us", *PIPES) if self.row[key]}

    @property
    def total(self) -> str:
        """The figure that stands for the whole case: its task duration, or the best that was published."""
        return next(key for key in ("task_us", "core_us", "VECTOR") if key in self.measured)

    def run_file(self) -> dict[str, Any]:
        arguments = {name: json.loads(value) for name, value in (a.split("=") for a in self.row["arguments"].split())}
        kernel = KERNELS[self.row["entry"]]
        tensors = {f"t{number}": {"dtype": "half", "shape": [elements], "init": "zeros"}
                   for number, elements in enumerate(kernel.tensors(arguments))}
        return {"kernel": str(FOLDER / kernel.source), "entry": self.row["entry"], "chip": self.row["chip"],
                "block_dim": int(self.row["block_dim"]), "l2": self.row["l2"], "args": arguments, "tensors": tensors}


@dataclass(frozen=True)
class Outcome:
    case: Case
    predicted: dict[str, float]

    def error(self, key: str) -> float:
        """In percent; positive if the model is too slow."""
        return (self.predicted[key] / self.case.measured[key] - 1) * 100

    @property
    def total_error(self) -> float:
        return self.error(self.case.total)


def load_cases() -> list[Case]:
    with open(FOLDER / "measured.csv", newline="", encoding="utf-8") as file:
        return [Case(row) for row in csv.DictReader(file)]


def predict(case: Case, program: Path, options: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        run_file = Path(scratch) / "run.yaml"
        run_file.write_text(json.dumps(case.run_file()), encoding="utf-8")
        command = [str(program), "run", str(run_file), "--timing-only", "--no-trace", "-o", scratch, *options]
        finished = subprocess.run(command, capture_output=True, text=True, check=False)
        if finished.returncode != 0:
            raise RuntimeError(f"{case.name} did not run:\n{finished.stderr}")
        launch = json.loads((Path(scratch) / "summary.json").read_text(encoding="utf-8"))["launches"][0]
    times = {"task_us": launch["duration_us"], "core_us": launch["core_time_us"]}
    times.update({pipe: launch["pipes"].get(pipe, {}).get("busy_us", 0.0) for pipe in PIPES})
    # A case with a scale is run at that fraction of its length. Its time is all in a loop of identical tiles.
    return Outcome(case, {key: time * int(case.row["scale"]) for key, time in times.items()})
