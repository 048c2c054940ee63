"""What the corrected entries of faults.cpp give: the start of x, or its sum."""
import numpy as np


def reference(x):
    if x.size == 96:
        return {"y": np.pad([x.sum()], (0, 7))}
    return {"y": x[:64] if x.size == 72 else x}
