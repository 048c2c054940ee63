"""What the entry by_value writes for the arguments in entries.yaml."""
import numpy as np


def reference():
    return {"out": np.array([200, -5e9, 3.5, -1, 5, 300, 0.25, 1], dtype=np.float32)}
