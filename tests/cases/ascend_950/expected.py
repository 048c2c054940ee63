"""The rows that each entry of tensor.cpp writes. A short row is padded with zeros."""
import numpy as np

N = 320
i = np.arange(N)
u = i * 7 % 9
x, y = u - 4, i // 3 % 4 + 1
# The known answer of Random123 for Philox4x32-10, in halves of words.
PHILOX_OF_ZEROS = np.array([0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8], np.uint32).view(np.uint16)


def pairs(values):
    return values.astype(float).view(complex)


def wide_types():
    return [
        x + y,
        np.floor(np.trunc(x * 2.0**40 / y) / 2**38),
        y,
        np.full(N, 15),
        np.maximum(x * y, -2),
        np.trunc(x / y),
        abs(x),
        u & y,
        u | y,
        i + 5,
        np.minimum(x, y),
        np.where(x >= 0, x, -9),
        np.where(x < 0, y, 0),
        (pairs(x) * pairs(y)).view(float),
        abs(pairs(x)),
        x,
        x.clip(0),
        x,
        [y.sum()],
        [x.max(), x.argmax()],
        y[:256].reshape(2, 128).sum(1),
        x[:16].repeat(4),
        x[:8].repeat(32),
        x[1::2],
        x,
        1 / y,
        y**-0.5,
        np.ones(N),
        [0],
        np.full(N, -140 * np.log(2)),
    ]


def own_calls():
    return [
        10 - x,
        x / 2,
        x + 4,
        np.r_[x[:32], x[64:96]] - 1,
        u & 6 | 16,
        -x,
        np.where(x < 0, x * y, x),
        abs(x - y),
        np.exp(x - y),
        x / 2,
        x * y,
        x << y,
        x >> y,
        x // y,
        np.full(N, 2),
        np.where(1 < x, 7, y),
        np.c_[x, y].ravel()[:N],
        np.r_[x[:160:2], y[:160:2], x[1:160:2], y[1:160:2]],
        np.r_[x[::2], x[1::2]],
    ]


def library_calls():
    return [
        np.where(x == 0, y, -1),
        x.clip(-1, y),
        x * y + x,
        x < 0,
        x == 0,
        x != 0,
        (x != 0) & (y != 1),
        (x != 0) | (y != 1),
        (x != 0) ^ (y != 1),
        x != 0,
        x != 0,
        ~(x ^ y) & y | x,
        np.hypot(x, y),
        np.rint(x / y),
        np.sin(x * 1e6) - np.cos(x * 1e6),
        np.tanh(x),
        x**y,
        np.fmod(x, y),
        3 + 2 * i,
        x[:160].reshape(5, 32)[:, :30].sum(1),
        x.reshape(5, 64).max(0),
        np.broadcast_to(x[:32].reshape(4, 1, 8), (4, 10, 8)).ravel(),
        -np.sort(-x),
        np.argsort(x, kind="stable"),
        np.argsort(-x.reshape(2, 160)[:, :150], kind="stable")[:, :8].ravel(),
        x.reshape(4, 10, 8).T.ravel(),
        PHILOX_OF_ZEROS,
        (x.reshape(5, 64) * y[:5, None] + y[:5, None]).ravel(),
        (x + 0.5) / 2,
        x * (i // 32 + 1),
    ]


def shared_calls():
    rows = x.reshape(5, 64)
    return [
        np.arccos(x / 4),
        np.arccosh(y),
        np.arcsinh(x),
        np.arctanh(x / 8),
        np.cosh(x),
        np.array([0, 1, 1.5, 11 / 6])[y - 1] - np.euler_gamma,
        np.log2(y),
        x / (1 + np.exp(-1.702 * x)),
        x * (np.sign(x) * (-0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769)**2 + 0.5) + 0.5),
        y * x / (1 + np.exp(-1.5957691 * (x + 0.044715 * x**3))),
        y * x.clip(0),
        y * x / (1 + np.exp(-x)),
        y.reshape(40, 8).mean(0),
        y.reshape(40, 8).prod(1),
        u[:64].reshape(2, 32).all(0),
        (x[:16] > 2).reshape(8, 2).any(1),
        (x + y).clip(0) / 2,
        abs(x - y),
        np.exp(x - y),
        2 * x,
        x[::-1],
        x[:128] * y[0],
        ((rows - rows.mean(0)) / np.sqrt(rows.var(0) + 1) * y[:5, None] + y[:5, None]).ravel(),
    ]


def reference(entry):
    rows = globals()[entry]()
    return {"out": np.array([np.pad(np.asarray(row, float), (0, N - len(row))) for row in rows])}
