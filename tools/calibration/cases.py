"""The published measurements, each with the run file that rebuilds it."""
import csv
import json
import math
import random
import struct
from array import array
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, Callable

FOLDER = Path(__file__).resolve().parent
PIPES = ("VECTOR", "SCALAR", "MTE2", "MTE3", "MTE1", "CUBE", "FIXP")
PLAN_BYTES = 256

Settings = dict[str, Any]


@dataclass(frozen=True)
class Family:
    """Chips that are fitted together. The others extend the file of `chip`."""

    chip: str
    # Ends the names of its table of cases, its left-out errors and its picture.
    suffix: str
    # What the column `kernel` of its cases names. A fit leaves out one of those at a time.
    left_out_unit: str
    # The sets of cases that count, in the order of the accuracy page.
    sets: tuple[str, ...]


ATLAS_A2 = Family("910B1", "", "kernel", ("varied", "vector", "cube", "matmul object", "loops"))
ASCEND_950 = Family("950PR_9589", "-950", "page", ("vector", "register", "cube", "mixed", "matmul object", "SIMT"))
FAMILIES = (ATLAS_A2, ASCEND_950)


@dataclass(frozen=True)
class Kernel:
    source: str
    # The size of each tensor in halves, in the order of the parameters, from the arguments and the plan.
    tensors: Callable[[Settings], list[int]] = lambda _: []
    # For tensors of random uint32 values, by their position: the bound of the values.
    indices: Callable[[Settings], dict[int, int]] = lambda _: {}
    # For other tensors whose values decide the time, by their position: the bytes.
    data: Callable[[Settings], dict[int, bytes]] = lambda _: {}


@cache
def ramp(count: int, step: float) -> bytes:
    return array("f", (step * index for index in range(count))).tobytes()


@cache
def sparse_rows(rows: int) -> dict[int, bytes]:
    """The columns and the row starts of a matrix with 1,024 columns. A row has 1 to 64 elements, in rising order."""
    chance = random.Random(1)
    columns, starts = array("I"), array("I", [0])
    for _ in range(rows):
        columns.extend(sorted(chance.sample(range(1024), chance.randint(1, 64))))
        starts.append(len(columns))
    return {1: columns.tobytes(), 2: starts.tobytes()}


def tiled(*widths: float) -> Kernel:
    """A kernel of tiles.cpp, whose tensors have this many halves for each element."""
    return Kernel("tiles.cpp", lambda a: [int((a["each"] * (a["blocks"] - 1) + a["last"]) * each) for each in widths])


KERNELS = {
    "queue_add": Kernel("vector.cpp", lambda a: [a["length"]] * 3),
    "placed_add": Kernel("vector.cpp", lambda a: [a["length"]] * 3),
    "load_matrix": Kernel("vector.cpp", lambda a: [a["rows"] * a["columns"]]),
    "to_strips": Kernel("vector.cpp", lambda a: [a["side_length"] ** 2] * 2),
    "add_loop": Kernel("vector.cpp"),
    "tile_relu": tiled(1, 1),
    "tile_sum": tiled(1, 1, 1, 1, 1),
    "tile_not": tiled(0.5, 0.5),
    "tile_or": tiled(0.5, 0.5, 0.5),
    "tile_divide": tiled(1, 1 / 256, 1),
    "tile_equal": tiled(1, 1, 0.5),
    "tile_where": tiled(0.5, 1, 1, 1),
    "tile_norm": tiled(1, 1 / 256, 1 / 256, 1),
    "row_softmax": Kernel("rows.cpp", lambda a: [a["rows"] * a["width"]] * 2),
    "row_norm": Kernel("rows.cpp", lambda a: [a["width"] * rows for rows in (a["rows"], 1, 1, a["rows"])]),
    "row_sum": Kernel("rows.cpp", lambda a: [a["rows"] * a["width"], a["rows"]]),
    "row_fill": Kernel("rows.cpp", lambda a: [a["rows"], a["rows"] * a["width"]]),
    "scalar_transpose": Kernel("rows.cpp", lambda a: [a["matrices"] * a["rows"] * a["width"]] * 2),
    "scalar_join": Kernel("rows.cpp", lambda a: [a["length"] * a["bytes"] // 2 * parts for parts in (1, 1, 2)]),
    "register_gelu": Kernel("registers.cpp", lambda a: [64 * a["rows"] * 8192] * 2),
    "register_softmax": Kernel("registers.cpp", lambda a: [2 * 256 * 2048] * 2),
    "half_loop": Kernel("loops.cpp"),
    "float_loop": Kernel("loops.cpp"),
    "other_loop": Kernel("loops.cpp"),
    "mmad_loop": Kernel("loops.cpp"),
    "load_strips": Kernel("cube.cpp", lambda a: [a["rows"] * a["columns"]]),
    "pipelined_matmul": Kernel("cube.cpp", lambda a: [a["side_length"] ** 2] * 3),
    "matmul_gelu": Kernel("cube.cpp", lambda a: [a["side_length"] ** 2 * width for width in (1, 1, 2)]),
    "wide_matmul": Kernel("cube_950.cpp", lambda a: [a["side_length"] ** 2] * 3),
    "wide_mx_matmul": Kernel("cube_950.cpp", lambda a: [a["side_length"] ** 2 // part for part in (4, 4, 32, 1)]),
    "wide_matmul_activated": Kernel("cube_950.cpp", lambda a: [a["side_length"] ** 2 * width for width in (1, 1, 2)]),
    "object_mx_matmul": Kernel("matmul.cpp", lambda a: [8192 * 8192 // part for part in (4, 4, 32, 1)]),
    "rotated_matmul": Kernel("rotated.cpp", lambda a: [a["m"] * a["k"], a["k"] * a["n"], a["m"] * a["n"]]),
    "object_matmul": Kernel("matmul.cpp", lambda a: [8192 * 8192] * 3),
    "small_matmul": Kernel("matmul.cpp", lambda a: [256 * 256, 256 * 32, 2 * 256 * 32]),
    "simt_empty": Kernel("simt.cpp"),
    "simt_gather": Kernel("simt.cpp", lambda a: [2 * a["rows"]] + [2 * a["count"]] * 2, lambda a: {1: a["rows"]}),
    **dict.fromkeys(("simt_move", "simt_turn_two_tiles", "simt_turn_tile_pairs", "simt_turn_tiles"),
                    Kernel("simt.cpp", lambda a: [2 * a["side"] ** 2] * 2)),
    "simt_table_sine": Kernel("simt.cpp", lambda a: [2 * a["count"], 2 * a["entries"] + 2, 2 * a["count"]],
                              data=lambda a: {0: ramp(a["count"], math.tau / a["entries"])}),
    **dict.fromkeys(("simt_sine_cosine", "simt_bounded_sine_cosine"),
                    Kernel("simt.cpp", lambda a: [2 * 48 * 512 * a["each"]] * 3,
                           data=lambda a: {0: ramp(48 * 512 * a["each"], 1.2)})),
    "simt_sparse": Kernel("simt.cpp", lambda a: [128 * a["rows"], 0, 0, 2048, 2 * a["rows"]],
                          data=lambda a: sparse_rows(a["rows"])),
    "simt_atomic": Kernel("simt.cpp", lambda a: [4 * max(a["targets"], 1)]),
    "simt_divide": Kernel("simt.cpp", lambda a: [2 * a["count"]] * 2),
    "grouped_matmul": Kernel("grouped.cpp", lambda a: [1 << 22, 1 << 25, 1 << 17, 1 << 14, 1 << 26,
                                                       a["slots"] * 24 << 16]),
}


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    set: str
    # The cases of one kernel are left out of a fit together.
    kernel: str
    chip: str
    # A run file, or its contents, in which a tensor's `file` is that file's bytes.
    run: Path | Settings
    # In µs: `task_us`, `core_us`, and pipes such as `MTE2`, or `aic.MTE2` in a mixed kernel.
    measured: dict[str, float]
    # Where pipes were published only as shares of the core time, both sides take that share of the task duration.
    pipes_by_ratio: bool = False
    # What the simulated time is multiplied by, where all of it is in a loop of identical rounds.
    scale: float = 1
    description: str = ""
    source: tuple[str, str] = ("", "")
    # A quicker run with the same mix of work, on which a fit measures how the times depend on the constants.
    smaller: Settings | None = None

    @property
    def slow(self) -> bool:
        """Whole products through the Matmul object take seconds each."""
        return self.set == "matmul object" and self.scale == 1

    @property
    def total(self) -> str:
        """The figure that stands for the whole case: its task duration, or the best that was published."""
        return next(key for key in ("task_us", "core_us", "VECTOR") if key in self.measured)

    @property
    def pipes(self) -> list[str]:
        return [key for key in self.measured if not key.endswith("_us") and key != self.total]


def settings_of(text: str) -> Settings:
    return {name: json.loads(value) for name, value in (word.split("=") for word in text.split())}


def tensor_of(plan: Settings) -> Settings:
    """The first members of a struct, in order. A launch from a program finds it in GM like any other data."""
    values = [each for value in plan.values() for each in (value if isinstance(value, list) else [value])]
    packed = b"".join(struct.pack("<f" if isinstance(value, float) else "<I", value) for value in values)
    return {"dtype": "uint8", "shape": [PLAN_BYTES], "init": list(packed.ljust(PLAN_BYTES, b"\0"))}


def run_file_of(row: dict[str, str], changes: Settings) -> Settings:
    kernel = KERNELS[row["entry"]]
    arguments, plan = settings_of(row["arguments"]), settings_of(row["plan"])
    for name, value in changes.items():
        (plan if name in plan else arguments)[name] = value
    blocks = arguments.pop("block_dim", int(row["block_dim"]))
    tensors: Settings
    tensors = {f"t{number}": {"dtype": "half", "shape": [elements], "init": "zeros"}
               for number, elements in enumerate(kernel.tensors(arguments | plan))}
    for number, bound in kernel.indices(arguments).items():
        words = kernel.tensors(arguments)[number] // 2
        tensors[f"t{number}"] = {"dtype": "uint32", "shape": [words], "init": "random", "range": [0, bound - 1]}
    for number, data in kernel.data(arguments).items():
        tensors[f"t{number}"] = {"dtype": "uint8", "shape": [len(data)], "file": data}
    launch = {key: arguments.pop(key) for key in ("threads", "dynamic_ub") if key in arguments}
    if plan:
        tensors["plan"] = tensor_of(plan)
    return {"kernel": str(FOLDER / "kernels" / kernel.source), "entry": row["entry"], "l2": row["l2"],
            "block_dim": blocks, "args": arguments, "defines": settings_of(row["defines"]),
            "tensors": tensors} | launch


def case_of(row: dict[str, str]) -> Case:
    times = settings_of(row["times"])
    measured = {key.removesuffix("_ratio"): time * times["task_us"] if key.endswith("_ratio") else time
                for key, time in times.items()}
    return Case(row["id"], row["set"], row["kernel"], row["chip"], run_file_of(row, {}), measured,
                "_ratio" in row["times"], float(Fraction(row["scale"])), row["description"],
                (row["repository"], row["path"]),
                run_file_of(row, settings_of(row["smaller"])) if row["smaller"] else None)


def load_cases(family: Family) -> list[Case]:
    with open(FOLDER / f"measured{family.suffix}.csv", newline="", encoding="utf-8") as file:
        return [case_of(row) for row in csv.DictReader(file)]
