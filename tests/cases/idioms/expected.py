"""The outputs of builtins.cpp for x = 0, 1, 2, ..., worked out by hand."""
import numpy as np

EXPECTED = {
    "struct_through_ub": [8 * 9],
    "raw_arithmetic": [100, 97, 94, 52, 49, 46],
    "raw_atomic_sum": [0 + 1 + 2 + 3 * lane for lane in range(8)],
    "raw_flush": [1232, *[0] * 15, 1232, *[0] * 7],
    "spill": [*range(8, 16), *[-1] * 8],
    "atomic_config": [40],
    "packed_count": range(8),
    "old_namespace": [33],
}


def reference(entry, **_):
    return {"z": np.array(EXPECTED[entry], dtype=np.int32)}
