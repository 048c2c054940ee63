"""The results of forms.cpp, which the shapes of the arguments tell apart."""
import numpy as np


def spread(b, index):
    """Each pair of stored values goes to two of four places: the first to 0, 1 or 2, and the second to 1, 2 or 3."""
    rows = index.transpose(1, 0, 2).reshape(len(b), -1)
    codes = (rows[:, :, None] >> np.arange(0, 8, 2) & 3).reshape(b.shape)
    stored = np.arange(b.shape[1])
    whole = np.zeros((len(b), 2 * b.shape[1]))
    np.add.at(whole, (np.arange(len(b))[:, None], stored // 2 * 4 + codes + stored % 2), b)
    return whole


def reference(a, b, index=None, bias=None, left=None):
    a = a.astype(np.float64)
    if index is not None:
        return {"c": a @ spread(b, index).T + bias}
    c = a @ b
    if left is not None:
        return {"c": c, "left": a, "sums": c}
    if a.ndim == 4:
        return {"c": c.sum(axis=1)}
    if c.shape == (16, 13):
        return {"c": np.pad(c, ((0, 0), (0, 3)))}
    if c.shape == (24, 96):
        blocks = np.pad(c, ((0, 8), (0, 0))).reshape(2, 16, 3, 2, 16).transpose(0, 2, 3, 1, 4)
        return {"c": np.stack([blocks[at] for at in [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (1, 2)]])}
    return {"c": c.astype(np.float16).astype(np.float64) @ b}
