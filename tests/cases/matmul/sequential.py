"""The results of sequential.cpp."""
import numpy as np


def reference(a, b, in_blocks):
    c = a.astype(np.float64) @ b
    if not in_blocks:
        return {"c": c}
    blocks = [c[row:row + 16, column:column + 16].ravel() for column in (0, 16) for row in (0, 16)]
    return {"c": np.stack([np.pad(block, (0, 256 - block.size)) for block in blocks])}
