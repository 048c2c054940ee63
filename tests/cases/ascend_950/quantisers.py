"""The rows that each entry of quantisers.cpp writes. A short row is padded with zeros."""
import numpy as np

N = 320
i = np.arange(N)
u = i * 7 % 9
x, y = u - 4, i // 3 % 4 + 1
halves, powers = 0.5 * (i % 5 + 1), 2.0 ** (i % 5 - 2)
row, column, group = i // 64, i % 64, i // 32
E2M1 = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6])


def narrowed(values, bits, whole=np.rint):
    fraction, exponent = np.frexp(values)
    return np.ldexp(whole(np.ldexp(fraction, bits + 1)), exponent - bits - 1)


def away(values):
    return np.trunc(values + np.copysign(0.5, values))


def quantisers():
    codes = np.searchsorted(E2M1, abs(x)) + 8 * (x < 0)
    fours = np.stack([np.r_[E2M1, -E2M1][u[:160]], np.zeros(160)], 1).ravel()
    stretched = (x * (1 + 1 / 256)).astype(np.float16)
    return [
        narrowed(4 * x + 1, 3),
        narrowed(x * halves[column] + 0.5, 3, away),
        np.rint(2.5 * x),
        narrowed((x + 1) * y[i % 32], 2),
        np.floor(x * halves[row] + y[row]),
        np.floor(stretched * y[group].astype(np.float16) + np.float16(64)),
        codes[::2] + 16 * codes[1::2],
        x * halves[row],
        x * y[i // 256 * 8 + i % 8],
        x * (column - 3),
        (x + halves[column]) * halves[column],
        (x + halves[group]) * halves[group],
        3 * (x + 1),
        3 * (x + 1),
        fours * powers[column],
        fours * powers[group],
        fours * powers[group],
        x[:256].reshape(2, 2, 4, 16).transpose(2, 0, 3, 1).ravel(),
    ]


def ignored():
    return [np.tile(x[:5], 64), x[:64] * y[0]]


def reference(entry):
    return {"out": np.stack([np.pad(np.asarray(each, float), (0, N - len(each))) for each in globals()[entry]()])}
