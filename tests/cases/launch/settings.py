import numpy as np


def reference(**inputs):
    return {"y": np.array([200, -3, 5, 4, 5, 6, 7, 9], dtype=np.int32)}
