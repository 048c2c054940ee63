"""What the entries of values.cpp should give. The type and the length of x tell them apart."""
import numpy as np

LANES = np.arange(64)


def padded(values):
    return np.pad(np.atleast_1d(values), (0, 64 - np.size(values)))


def floats(a, b):
    x, some = np.concatenate([a, b]), LANES < 40
    less = some & (a < b)
    return [(a - b) * some, a / b, np.minimum(a, b), abs(a - b), np.exp(a - b), np.log2(abs(a)), np.sqrt(abs(a)),
            np.where(a > 0, a, a / 4), a * b + a, 3 * b + a, np.floor(a), np.where(less, a, b), np.where(less, a, b),
            padded(a[less]), padded(a[:40].sum()), padded(a.reshape(8, 8).max(1)), padded(a[::2] + a[1::2]),
            np.stack([a, b], 1).ravel()[64:], x[1::2], a[:8].repeat(8), x.reshape(8, 16)[:, :8].ravel() * some,
            68 - LANES]


def integers(x):
    a, b = x.astype(np.int64).reshape(2, 64)
    thirds = LANES % 3 == 0
    carry = (a % 2 ** 32 + b % 2 ** 32) >> 32
    rows = [a * b, a * b >> 32, np.trunc(a / b).astype(np.int64) * thirds, a >> 3, a ^ b, 2 * a + carry,
            padded([a.min(), a.argmin()]), np.cumsum(thirds) - thirds, a[b % 64], a.clip(-32768, 32767),
            x[:64].view(np.int16)[64:], x.view(np.uint8)[:64], 7 * ~thirds, a * a >> 32,
            np.where(a * a > 2 ** 36, a, b), padded((a * a).sum())]
    return [row.astype(np.int32) for row in rows]


def reference(x):
    if x.dtype == np.int32:
        return {"y": np.stack(integers(x))}
    if x.shape == (2, 32, 2):
        a, b = x[..., 0] + 1j * x[..., 1].astype(np.float64)
        return {"y": np.stack([a * b, a / b]).view(np.float64)}
    if x.size == 256:
        return {"y": 2 * x.reshape(2, 2, 64).transpose(1, 0, 2).ravel()}
    return {"y": np.stack(floats(*x.astype(np.float64).reshape(2, 64)))}
