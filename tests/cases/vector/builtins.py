"""What each entry of builtins.cpp should leave in the rows of z. A short row is padded with zeros."""
import numpy as np


def arithmetic(x, y):
    size = abs(x)
    lane = np.arange(128) % 64
    return [size, np.sqrt(size), np.maximum(x, 0), x.reshape(-1, 8)[::2], x + 3, x * -2, np.maximum(x, 1),
            np.minimum(x, 1), np.where(x < 0, x / 4, x), x * 2 + y, x + np.tile(y[:64], 8), x - y, x * y, x / y,
            np.maximum(x, y), np.minimum(x, y), np.maximum(x + y, 0), np.maximum(x - y, 0), x * size + y, x * y + size,
            np.maximum(x * y + size, 0), np.repeat(x[:64], 8), np.where((lane >= 4) & (lane < 8), 9, 0), (y - x)[:77]]


def reductions(x, y):
    repeats, blocks = x.reshape(8, 64), x.reshape(64, 8)
    return [repeats.sum(1), repeats.max(1), blocks.sum(1), blocks.max(1), blocks.min(1), x[0::2] + x[1::2],
            [0, x.sum()], repeats.argmin(1)]


def conversions(x, y):
    halves = x.astype(np.float16)
    return [np.rint(x), np.floor(x), np.ceil(x), np.sign(x) * np.floor(abs(x) + 0.5), np.trunc(x), halves,
            np.floor(halves), np.clip(np.floor(halves), -8, 7), np.trunc(x) * 2,
            np.maximum(x + y, 0).astype(np.float16)]


def choices(x, y):
    kept = x[:100][x[:100] >= 2]
    return [np.minimum(x, y)[:64], np.where(x >= 2, y, -7), np.maximum(x, y), x[1::2],
            np.concatenate([kept, np.zeros(511 - len(kept)), [len(kept)]]), x[1::8], y[64:192]]


def orders(x, y):
    return [-np.sort(-x[:128]), -np.sort(-x[:64])]


def transposes(x, y):
    return [x[:256].reshape(16, 16).T, y.reshape(16, 32)[:, :16].T]


def impl_calls(x, y):
    sums = x[:16].reshape(2, 8)
    while sums.shape[1] > 1:
        sums = sums[:, 0::2] + sums[:, 1::2]
    return [(x + y)[:100], abs(x[:64]) * (np.arange(64) % 2), x[:10] * 2, np.floor(x[:20]), (x - y)[:128], [4] * 64,
            x.reshape(64, 8).max(1), sums]


def impl_reals(x, y):
    rows = [abs(x), np.exp(x), np.log(x), 1 / x, x, x**-0.5, np.sqrt(x), x + 2, x, np.maximum(x, 2), np.minimum(x, 2),
            x * 2, x + y, np.maximum(x + y, 0), x / y, np.maximum(x, y), np.minimum(x, y), x * y, x - y,
            np.maximum(x - y, 0), x * y + x, np.maximum(x * y + x, 0)]
    return [*np.repeat(rows, 2, axis=0), np.ceil(x)]


def impl_integers(x, y):
    return [*np.repeat([~x, x & y, x | y, x << 2, x >> 2], 2, axis=0), x[:256].reshape(16, 16).T]


def impl_reductions(x, y):
    blocks, pairs = x.reshape(64, 8), x[0::2] + x[1::2]
    return [np.repeat(x[:8], 8), blocks.max(1), blocks.min(1), pairs, blocks[:8].min(1), pairs[:32], blocks[:16].sum(1)]


def reference(x, y, rows_of):
    rows = [np.ravel(row).astype(np.float64) for row in globals()[rows_of](x, y)]
    return {"z": np.stack([np.pad(row, (0, 512 - len(row))) for row in rows])}
