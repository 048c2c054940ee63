import numpy as np


def reference(x):
    return {"y": np.vstack([x.T, np.full(16, -3)])}
