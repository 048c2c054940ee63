import numpy as np


def reference(**inputs):
    return {"y": np.array([-7, 3, 1, 1, 0, 0, 0, 0], dtype=np.int32)}
