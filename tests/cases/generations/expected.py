"""The rows that each entry of basic.cpp and library.cpp writes. A short row is padded with zeros."""
import numpy as np
from scipy import special


def everywhere(x, y):
    either = (x.astype(np.float16).view(np.uint16) | y.astype(np.float16).view(np.uint16)).view(np.float16)
    turned = np.concatenate([x, y]).reshape(16, 16).T.ravel()[:128]
    blocks, others = x.reshape(8, 16), y.reshape(8, 16)
    return [x + y, x - y, x * y, x / y, np.maximum(x, y), np.minimum(x, y), x + 2, x * 2, x * 3, abs(x), x.clip(0),
            np.log(y), y**0.5, y**-0.5, 1 / y, either, np.where(x > y, y, x), turned,
            [x.max()], [x.min()], [y.sum()], [y.sum()], [x.max()], [x.min()], [y.sum()],
            blocks.max(1), blocks.min(1), others.sum(1), others.max(1), x[::2] + x[1::2], y[::2] + y[1::2]]


def after_910a(x, y):
    sums = [(x + y).clip(0), (x - y).clip(0)]
    return [x.clip(1), x.clip(None, 1), np.where(x < 0, x / 2, x), *sums, x * y + x, (x * y + x).clip(0),
            (x * y + y).clip(0), *sums, x * y, np.where(x < 0, x, y), np.where(x > 1, x, y), np.arange(3, 131), x[::-1]]


def on_310b(x, y):
    powers = (x.astype(np.float16).view(np.uint16) & 0xFC00).view(np.float16)
    return [x, x.reshape(8, 16)[::-1].ravel(), powers]


def on_310p(x, y):
    return [np.tile((2 * x + 1).reshape(8, 16), 2).ravel()[:128]]


def proposals(x, y):
    return [np.sort(x[:32])[::-1], y[:32]]


def functions(x, y):
    w = (x.astype(np.float32) * np.float32(0.2)).astype(np.float64)
    gelu = x / 2 * (1 + np.tanh((2 / np.pi)**0.5 * (x + 0.044715 * x**3)))
    return [np.floor(w), np.ceil(w), np.rint(w), np.trunc(w), w - np.trunc(w), np.fmod(x, y), np.sin(x), np.cos(x),
            np.tan(w), np.arcsin(w), np.arctan(x), np.sinh(x), np.tanh(x), special.erf(x), special.erfc(x),
            special.gammaln(y), y**x, gelu, np.sign(x)]


def norms(x, y):
    rows, gamma, beta, odd = x.reshape(2, 64), y[:64], y[64:], np.arange(128) % 2

    def layer(a):
        return (a - a.mean(1, keepdims=True)) / (a.var(1, keepdims=True) + 0.5)**0.5 * gamma + beta

    shares = special.softmax(rows, 1)
    return [rows / ((rows**2).mean(1, keepdims=True) + 0.5)**0.5 * gamma, layer(rows), layer(rows), layer(2 * rows),
            np.log10(shares), shares, rows.cumsum(1), x[:8].repeat(16), np.where(odd, 9, x), np.where(odd, x, 9),
            2 * x * odd, x / 4, np.sort(x)[:-33:-1]]


def softmaxes(x, y):
    rows = x.reshape(2, 64)
    return [special.softmax(rows, 1), special.softmax(rows, 1), np.exp(rows - rows.max(1, keepdims=True)),
            (x * y).reshape(2, 64).sum(1).repeat(8), np.floor(x * 0.3), y]


def quantised(x, y):
    return [3 * x + 1]


def reference(entry):
    places = np.arange(128.0)
    rows = [np.ravel(row) for row in globals()[entry](places * 7 % 9 - 4, places // 3 % 4 + 1)]
    return {"out": np.array([np.pad(row, (0, 128 - row.size)) for row in rows])}
