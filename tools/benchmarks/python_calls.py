"""Calls the shipped Add: PACKAGE_FOLDER CORES TILES TILE CALLS. memory.json gets the memory after some of the calls."""
import json
import os
import sys
from pathlib import Path

import numpy as np


def resident_bytes(process: str) -> int:
    """With that of its children."""
    own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    children = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{process}\n" in status.read_text():
                children.append(status.parent.name)
        except OSError:
            continue
    return own + sum(map(resident_bytes, children))


def main() -> None:
    sys.path.insert(0, sys.argv[1])
    import ascsim

    cores, tiles, tile, calls = map(int, sys.argv[2:])
    x, y, z = (np.tile(row, cores * tiles) for row in np.random.default_rng(1).random((3, tile)).astype(np.float16))
    add = ascsim.kernel(Path(__file__).resolve().parents[2] / "kernels/add/add.cpp", defines={"BUFFER_NUM": 2})
    memory = {}
    for done in range(1, calls + 1):
        add[cores](x, y, z, tiling={"totalLength": x.size, "tileNum": tiles})
        if calls > 200 and done in (100, calls):
            memory[done] = resident_bytes(str(os.getpid()))
    if calls > 0 and not np.array_equal(z[-tile:], x[-tile:] + y[-tile:]):
        sys.exit("the sums are wrong")
    Path("memory.json").write_text(json.dumps(memory))


if __name__ == "__main__":
    main()
