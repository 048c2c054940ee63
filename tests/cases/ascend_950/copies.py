"""The rows that the entry `copies` of core.cpp writes. What a copy does not reach stays -1."""
import numpy as np


def reference(x):
    corner = x.reshape(16, 16)[:2, :3]
    sides = ((1, 0), (1, 2))
    rows = [
        np.pad(corner, sides, constant_values=9).ravel(),
        np.pad(corner, sides, mode="edge").ravel(),
        np.broadcast_to(x[:32].reshape(4, 8).T[:, None, :], (8, 2, 4)).ravel(),
        np.r_[x[:12].reshape(3, 4)[:, :3].ravel(), [9] * 7],
        np.r_[x[:8], x[:8]],
        np.r_[x[:8], x[16:24], [-1] * 16, x[64:72], x[80:88]],
        np.r_[x[:8], [-1] * 8, x[32:40]],
        x.reshape(16, 16)[:4, :3].T.ravel(),
        np.r_[x[:3], -1, -1, x[3:6], [-1] * 24, x[8:11], -1, -1, x[11:14]],
    ]
    return {"z": np.array([np.pad(row, (0, 64 - len(row)), constant_values=-1) for row in rows])}
