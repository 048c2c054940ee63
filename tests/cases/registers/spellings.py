"""What the entries of spellings.cpp should give. The type and the length of x tell them apart."""
import numpy as np

LANES = np.arange(64)


def padded(values):
    return np.pad(np.atleast_1d(values), (0, 64 - np.size(values)))


def floats(x):
    a, b = x.reshape(2, 64)
    size, blocks = abs(a), a.reshape(8, 8)
    return [np.exp(a), np.log(size), np.log(size), np.log10(size), np.maximum(-a, 0), 3 * np.maximum(a, b).clip(1),
            np.where(a > 0, a, a * b), abs(a - b), np.exp(a - b), a * b + size, a + b * size + a * a,
            (2 * a).astype(np.float16), (4 * b).astype(np.float16), np.where(a < 0, a, b), padded(a[a < 0]),
            padded(a.sum()), padded(a.max() - a.min()), padded(blocks.sum(1)), padded(blocks.max(1)),
            padded(blocks.min(1)), padded(a[::2] + a[1::2]), x[3:67], padded(np.exp([1, 3])), np.r_[b[:21], a[:43]]]


def integers(x):
    a, b = x.astype(np.int64).reshape(2, 64)
    thirds, low = LANES % 3 == 0, LANES < 32
    counts = np.bincount(x[:64].view(np.uint8), minlength=256)[:128]
    rows = [a & b | 3, a << 5, a >> 3, 2 * a + (a + b >> 32), -1 * (a < b), b - a - (a < b),
            padded(a.astype(np.uint16).view(np.uint32)), np.cumsum(thirds) - thirds, ~(thirds & low), thirds & ~low,
            thirds | ~low, np.stack([thirds, low], 1).ravel()[:64], np.r_[thirds, low][1::2], thirds,
            np.unpackbits(x[2:4].view(np.uint8), bitorder="little"), 2 * x.reshape(8, 16)[:, :8].ravel(), x[::2],
            counts.astype(np.uint16).view(np.uint32), a[::-1]]
    return [row.astype(np.uint32) for row in rows]


def builtins(x):
    a, b, some = x[:64], x[128:], LANES < 40
    return [(a * a + b) * some, np.minimum(a, b), np.where(a > 0, 7, LANES + 2), padded(a[:40].sum()),
            a.astype(np.float16), 2 * np.floor(a), *np.stack([x[65::2], np.full(64, x[69])], 1).reshape(2, 64)]


def raw_movement(x):
    a, b = x[:64].astype(np.int64), x[64:128].astype(np.int64)
    thirds, low = LANES % 3 == 0, LANES < 32
    stored = np.packbits(np.arange(256) % 12 == 0, bitorder="little").view(np.int32)
    rows = [np.stack([a, b], 1).ravel()[64:], x[1:128:2], x[24:216].reshape(8, 24)[:, :8].ravel(), x[69:133], x[:192:3],
            a[::-1], padded(a[thirds]), np.cumsum(thirds) - thirds, a & 0xffff, np.where(thirds, b, a),
            np.full(64, a[-1]), ~(thirds & low), thirds & ~low, thirds | ~low, np.stack([thirds, low], 1).ravel()[:64],
            np.r_[thirds, low][1::2], np.unpackbits(x[8:16].view(np.uint8), bitorder="little")[::4], a * thirds,
            padded(a.reshape(8, 8).max(1)), 2 * LANES + ((a & 0xffffffff) + (b & 0xffffffff) >> 32), a * b >> 32,
            np.ceil(LANES / 4), a[::-1], *np.stack([a.reshape(8, 8), b.reshape(8, 8)], 1).reshape(2, 64),
            np.r_[stored, a[:21], b[:35]]]
    return [row.astype(np.int32) for row in rows]


def reference(x):
    if x.dtype == np.int32:
        return {"y": np.stack(raw_movement(x))}
    if x.dtype == np.uint32:
        return {"y": np.stack(integers(x))}
    if x.size == 8:
        return {"y": np.full(45, 201, np.uint8)}
    if x.size == 32:
        return {"y": np.r_[padded(x[x > 0])[:39], 4 * np.sum(x > 0)]}
    if x.size == 64:
        return {"y": (x + 1) * ((LANES < 16) & (LANES % 8 < 4))}
    if x.size == 256:
        return {"y": x.reshape(4, 64)[[0, 1, 2, 3, 0, 2, 1, 3, 0, 0]]}
    return {"y": np.stack((floats if x.size == 128 else builtins)(x.astype(np.float64)))}
