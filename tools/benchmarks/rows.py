"""The rows of the table, with their baselines and targets. A group is measured as a whole."""
import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Iterator, Optional, Union

from . import runs
from .timing import SOURCES, Bench, Command

MIB = 2 ** 20
LARGE_ADD = (32, 256, 8192)
LARGE = 2 ** 26
EIGEN = Path("/usr/include/eigen3")


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    baseline: float
    most: Optional[float] = None
    unit: str = "s"


@dataclass(frozen=True)
class Skipped:
    work: str
    reason: str


Rows = Iterator[Union[Row, Skipped]]


def builds(bench: Bench) -> Rows:
    hello = Command(["g++", str(SOURCES / "hello.cpp"), "-o", "hello"])
    tutorial = runs.shipped(bench, "add")
    theirs, first = bench.best(hello, tutorial, before=lambda: shutil.rmtree(bench.scratch / "cache", True))
    yield Row("The tutorial Add, the very first run", first.seconds, theirs.seconds)
    theirs, new, cached = bench.best(hello, tutorial, tutorial, before=bench.forget_kernels)
    yield Row("The same, with only the precompiled header cached", new.seconds, theirs.seconds, 1)
    yield Row("The same, cached", cached.seconds, theirs.seconds, 0.1)
    operator = runs.shipped(bench, "scale_add", "--set", "params.N=16384")
    bench.compile_first(operator)
    theirs, ours = bench.best(hello, operator, before=bench.forget_kernels)
    yield Row("An operator project, with only the precompiled headers cached", ours.seconds, theirs.seconds)


def edit(bench: Bench) -> Rows:
    work = "An operator project after an edit to its kernel, against the older ascsim"
    if bench.older_program is None:
        yield Skipped(work, "needs --older")
        return
    project = shutil.copytree(runs.KERNELS / "scale_add", bench.scratch / "scale_add")
    operator = runs.shipped(bench, "scale_add", "--set", f"kernel={project}", "--set", "params.N=16384")

    def edit_kernel() -> None:
        with open(project / "op_kernel" / "scale_add.cpp", "a") as kernel:
            kernel.write("static_assert(true);\n")

    bench.compile_first(operator, bench.on_older(operator))
    ours, theirs = bench.best(operator, bench.on_older(operator), before=edit_kernel)
    yield Row(work, ours.seconds, theirs.seconds, 0.5)


def tiles(bench: Bench) -> Rows:
    cores, count, tile = 48, 4096, 128
    bench.compile_first(runs.add(bench, cores, 1, tile))
    textbook, timed, checked, longer = bench.best(
        bench.baseline("textbook_systemc", ["-lsystemc"], cores, count),
        runs.add(bench, cores, count, tile, "--no-trace", "--timing-only"),
        runs.add(bench, cores, count, tile, "--no-trace"),
        runs.add(bench, cores, 10 * count, tile, "--no-trace", "--timing-only"))
    yield Row("Many tiles, timing only", timed.seconds, textbook.seconds, 0.5)
    yield Row("Many tiles, values and checks", checked.seconds, textbook.seconds, 1.3)
    yield Row("Ten times the tiles, timing only", longer.seconds, timed.seconds, 11)


def add(bench: Bench) -> Rows:
    bench.compile_first(runs.add(bench, 1, 1, 128))
    native, ours = bench.best(bench.baseline("native_add", ["-mavx", "-mf16c"], LARGE), runs.add(bench, *LARGE_ADD))
    yield Row("Add of 2^26 halves", ours.seconds, native.seconds, 1.3)
    yield Row("Its peak memory", ours.peak_bytes / MIB, 3 * 2 * LARGE / MIB, 1.25, "MiB")


def product(bench: Bench) -> Rows:
    side, work = 4096, "A half product of side 4096"
    if not EIGEN.is_dir():
        yield Skipped(work, "needs libeigen3-dev")
        return
    features = set(Path("/proc/cpuinfo").read_text(encoding="utf-8").split())

    def eigen(*wanted: str) -> Command:
        flags = [f"-m{each}" for each in wanted if each in features]
        return bench.baseline("eigen_matmul", ["-O3", "-DNDEBUG", f"-I{EIGEN}", *flags], side)

    bench.compile_first(runs.product(bench, 256))
    command = runs.product(bench, side)
    widest = [eigen("avx512f", "avx512dq", "fma")] if "avx512dq" in features else []
    one, two, theirs, *wider = bench.best(replace(command, cores=1), replace(command, cores=2), eigen("avx2", "fma"),
                                          *widest)
    yield Row(f"{work}, on one core", one.seconds, theirs.seconds, 1.25)
    for each in wider:
        yield Row("The same, against Eigen with AVX-512", one.seconds, each.seconds)
    if len(bench.processors) < 2:
        yield Skipped(f"{work}, on two cores", "needs two processors")
        return
    yield Row(f"{work}, on two cores", two.seconds, theirs.seconds, 1.25)
    yield Row("Its wall time, against that on one core", two.wall_seconds, one.wall_seconds, 0.6)


def elements(bench: Bench) -> Rows:
    for memory in ("GM", "UB"):
        work = f"2^24 rounds of two GetValues and a SetValue in {memory}, against the older ascsim"
        if bench.older_program is None:
            yield Skipped(work, "needs --older")
            continue
        small, large = (runs.elements(bench, count, memory == "UB") for count in (2 ** 15, 2 ** 24))
        bench.compile_first(small, bench.on_older(small))
        ours, theirs = bench.best(large, bench.on_older(large))
        yield Row(work, ours.seconds, theirs.seconds, 0.33)


def attention(bench: Bench) -> Rows:
    bench.compile_first(runs.attention(bench, 1))
    few, many = bench.best(runs.attention(bench, 3), runs.attention(bench, 30))
    yield Row("Attention with ten times the heads", many.seconds, few.seconds, 11)


def registers(bench: Bench) -> Rows:
    commands = [runs.gelu(bench, 2 ** 22, chip) for chip in ("ascend950", "910B1")]
    bench.compile_first(*commands)
    ours, tensors = bench.best(*commands)
    yield Row("GELU of 2^22 floats in registers", ours.seconds, tensors.seconds, 4)


def simt(bench: Bench) -> Rows:
    bench.compile_first(runs.gather(bench, 1024))
    native, ours, longer = bench.best(bench.baseline("native_gather", [], runs.TABLE), runs.gather(bench, runs.TABLE),
                                      runs.gather(bench, 10 * runs.TABLE))
    yield Row("SIMT gather of 2^22 floats", ours.seconds, native.seconds, 40)
    yield Row("Ten times the elements", longer.seconds, ours.seconds, 11)


def python(bench: Bench) -> Rows:
    """A call's time is the difference between two processes, of which one makes more calls."""
    tutorial = runs.shipped(bench, "add")
    bench.compile_first(tutorial, runs.python_calls(bench, 8, 8, 256, 1))
    cached, few, many = bench.best(tutorial, *(runs.python_calls(bench, 8, 8, 256, calls) for calls in (2, 102)))
    yield Row("The tutorial Add from Python, repeated", (many.seconds - few.seconds) / 100, cached.seconds, 0.2)
    command, none, one = bench.best(runs.add(bench, *LARGE_ADD),
                                    *(runs.python_calls(bench, *LARGE_ADD, calls) for calls in (0, 1)))
    yield Row("Add of 2^26 halves from Python", one.seconds - none.seconds, command.seconds, 1.2)


def python_memory(bench: Bench) -> Rows:
    bench.once(runs.python_calls(bench, 8, 8, 256, 10000))
    after = json.loads((bench.scratch / "memory.json").read_text())
    yield Row("Memory of Python after 10,000 calls", after["10000"] / MIB, after["100"] / MIB, 1.2, "MiB")


GROUPS: dict[str, Callable[[Bench], Rows]] = {
    group.__name__.replace("_", "-"): group
    for group in (builds, edit, tiles, add, product, elements, attention, registers, simt, python, python_memory)}
# It takes two minutes by itself.
ON_REQUEST = ("python-memory",)
