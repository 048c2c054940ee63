"""The runs of ascsim that are measured. The baselines compare their results with nothing, so these do not either."""
import json
from pathlib import Path
from typing import Any

from .timing import ROOT, SOURCES, Bench, Command

KERNELS = ROOT / "kernels"
TABLE = 2 ** 22


def random(dtype: str, *shape: int, **keys: Any) -> dict[str, Any]:
    return {"dtype": dtype, "shape": shape, "init": "random", **keys}


def output(dtype: str, *shape: int) -> dict[str, Any]:
    return {"dtype": dtype, "shape": shape, "output": True}


def run(bench: Bench, kernel: Path, options: tuple[str, ...], **keys: Any) -> Command:
    run_file = bench.scratch / f"{kernel.stem}-{len(list(bench.scratch.glob('*.yaml')))}.yaml"
    run_file.write_text(json.dumps({"kernel": str(kernel), **keys}))
    return Command([str(bench.program), "run", str(run_file), *options])


def shipped(bench: Bench, name: str, *options: str) -> Command:
    return Command([str(bench.program), "run", str(ROOT / "configs" / f"{name}.yaml"), *options])


def add(bench: Bench, cores: int, tiles: int, tile: int, *options: str) -> Command:
    count = cores * tiles * tile
    return run(bench, KERNELS / "add/add.cpp", options, block_dim=cores, defines={"BUFFER_NUM": 2},
               tiling={"totalLength": count, "tileNum": tiles},
               tensors={"x": random("half", count), "y": random("half", count), "z": output("half", count)})


def product(bench: Bench, side: int) -> Command:
    return run(bench, KERNELS / "matmul/matmul.cpp", (), block_dim=24, args={"m": side, "n": side, "k": side},
               tensors={"a": random("half", side, side), "b": random("half", side, side),
                        "c": output("float", side, side)})


def elements(bench: Bench, count: int, in_ub: bool) -> Command:
    return run(bench, SOURCES / "elements.cpp", (), block_dim=8, defines={"IN_UB": int(in_ub)},
               args={"share": count // 8},
               tensors={"x": random("float", count), "y": random("float", count), "z": output("float", count)})


def attention(bench: Bench, heads: int) -> Command:
    shape = (heads, 1024, 128)
    return run(bench, KERNELS / "flash_attention/flash_attention.cpp", ("--no-trace",), block_dim=24,
               defines={"BLOCK_Q": 128, "BLOCK_KV": 64, "AHEAD": 0}, args={"heads": heads, "length": shape[1]},
               workspace=18 * 2 ** 20,
               tensors={**{name: random("half", *shape) for name in "qkv"}, "out": output("half", *shape)})


def gather(bench: Bench, count: int) -> Command:
    return run(bench, KERNELS / "simt_gather/simt_gather.cpp", ("--no-trace",), chip="ascend950", block_dim=64,
               args={"count": count},
               tensors={"table": random("float", TABLE), "places": random("uint32", count, range=[0, TABLE - 1]),
                        "picked": output("float", count)})


def gelu(bench: Bench, count: int, chip: str) -> Command:
    """The same formula in registers on an Ascend 950, and as calls on tensors on any other chip."""
    return run(bench, SOURCES / "gelu.cpp", ("--no-trace",), chip=chip, block_dim=32, args={"share": count // 32},
               tensors={"x": random("float", count), "y": output("float", count)})


def python_calls(bench: Bench, cores: int, tiles: int, tile: int, calls: int) -> Command:
    return Command([bench.python, str(SOURCES / "python_calls.py"), str(bench.program.parent / "python"),
                    *map(str, (cores, tiles, tile, calls))])
