"""The outputs of kernels.cpp for x = 0, 1, 2, ..., worked out by hand from the API's pages."""
import numpy as np

EXPECTED = {
    "strided": [*range(8), *range(24, 32)],
    "padded": [-7, 1, 2, 3, -7, -7, -7, -7, -7, 5, 6, 7, -7, -7, -7, -7, 5, 6, 5, 5, 5, 5, 5, 5],
    "padded_out": [0, 1, 2, 16, 17, 18],
    "to_nz": [*range(8), *range(12, 20), 8, 9, 0, 0, 0, 0, 0, 0, 20, 21, 0, 0, 0, 0, 0, 0],
    "sliced": [*range(2, 10), *range(26, 34)],
    "atomic_sum": [0 + 8 + 16 + 24 + 4 * lane for lane in range(8)],
    "scalar_steps": [7 + 100 + 1],
    "in_order": [1234],
    "block_numbers": range(800),
}


def reference(entry, **_):
    return {"z": np.array(EXPECTED[entry], dtype=np.int32)}
