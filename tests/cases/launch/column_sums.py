import numpy as np


def reference(x):
    return {"y": x.astype(np.float64).sum(0)}
