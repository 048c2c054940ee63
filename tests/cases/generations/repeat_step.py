"""The product of the first and third 16 columns of a."""
import numpy as np


def reference(a, bt):
    return {"c": np.hstack([a[:, :16], a[:, 32:48]]).astype(np.float64) @ bt.T}
