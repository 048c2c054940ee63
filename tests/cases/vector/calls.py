"""What each entry of calls.cpp should leave in the rows of z. A short row is padded with zeros."""
import numpy as np


def exactly(function, x):
    return function(x.astype(np.float64)).astype(np.float32).astype(x.dtype)


def estimated_reciprocal(x):
    """The table of Arm's FRECPE, which gives the values of the manual's example."""
    fraction, power = np.frexp(abs(x).astype(np.float64))
    entry = (2**19 // (2 * np.floor(fraction * 512) + 1) + 1) // 2
    return (np.sign(x) * np.ldexp(entry / 256, -power)).astype(x.dtype)


def estimated_reciprocal_root(x):
    """The table of Arm's FRSQRTE, likewise."""
    fraction, power = np.frexp(x.astype(np.float64))
    odd = power % 2
    middle = (2 * np.floor(fraction * 256) + 1) * (2 - odd)
    entry = (np.floor(np.sqrt(2**28 / middle)) + 1) // 2
    return np.ldexp(entry / 256, -(power + odd) // 2).astype(x.dtype)


def tree_sum(values):
    """Adds neighbours along the last axis, in the values' own type."""
    while values.shape[-1] > 1:
        values = values[..., 0::2] + values[..., 1::2]
    return values[..., 0]


def padded(values, length):
    return np.pad(values, (0, length - len(values)))


def spread(values, step):
    return np.stack([values] + [np.zeros_like(values)] * (step - 1), axis=1).ravel()


def arithmetic(x, y):
    t = x.dtype.type
    return [x + y, x - y, x * y, np.maximum(x, y), np.minimum(x, y), x + t(3), x * t(-3), np.maximum(x, t(1)),
            np.minimum(x, t(1))[:301], np.arange(-5, 507), [9] * 77, x - y]


def functions(x, y):
    t = x.dtype.type
    size = abs(x)
    return [size, x / y, exactly(np.exp, x), exactly(np.log, size), np.sqrt(size),
            estimated_reciprocal_root(size), estimated_reciprocal(x), np.maximum(x, 0),
            np.where(x < 0, x * t(0.25), x), np.maximum(x + y, 0), np.maximum(x - y, 0), x * t(1.7) + y,
            x * size + y, x * y + size, np.maximum(x * y + size, 0)]


def logic(x, y):
    return [x & y, x | y, ~x, x << 8, x >> 3, (x >> 3) + (x >> 2 & 1), (x & y)[:100]]


def masks(x, y):
    lane = np.arange(512) % 64
    odd_doubled = np.where(lane % 2 == 1, 2 * x, 0)[:256].reshape(32, 8)
    total = np.zeros(64, x.dtype)
    for repeat in x.reshape(8, 64):
        total = total + repeat
    return [np.where(lane < 20, x + y, 0), np.where(lane % 2 == 1, abs(x), 0), np.pad(odd_doubled, ((0, 0), (0, 8))),
            x.reshape(8, 8, 8) * y[:64].reshape(8, 1, 8), total, x.reshape(32, 16)[:, :8].ravel()[:130] + 1,
            np.pad(x.reshape(4, 128)[:3, :70], ((0, 0), (0, 10))), (x - y)[:128]]


def casts(x, y):
    whole = np.rint(x.astype(np.float16))
    return [np.rint(x), np.floor(x), np.ceil(x), np.sign(x) * np.floor(abs(x.astype(float)) + 0.5), np.trunc(x),
            x.astype(np.float16), whole.clip(-128, 127), whole.clip(0, 255), whole.clip(-8, 7),
            (x.view(np.uint32) & np.uint32(0xffff0000)).view(np.float32), np.floor(x),
            (np.trunc(x) * 0.375).astype(np.float16)]


def quantising(x, y):
    blocks = x[:256].reshape(16, 16)
    return [(x + y).clip(0, 127), (x - y).clip(0, 127), np.rint(x / 8),
            np.pad((np.rint(blocks / 2) - 3).clip(-128, 127), ((0, 0), (0, 16))),
            np.pad(np.rint(blocks / 4) + np.arange(16), ((0, 0), (16, 0)))]


def selecting(x, y):
    relations = [x < y, x > y, x == y, x <= y, x >= y, x != y]
    return [np.where(holds, x, 99) for holds in relations] + [
        np.where(x > 0, x, y), np.where(np.tile(x[:64] > 0, 8), x, y), np.where(np.tile((x < y)[:64], 8), x, y),
        np.where(x > 0, x, y[0]), np.where(x > 0, y, x), np.maximum(x, y)]


def reducing(x, y):
    repeats = x.reshape(8, 64)

    def first(lanes):
        return np.where(np.arange(64) < lanes, repeats, np.float32(0))

    in_order = np.cumsum(tree_sum(padded(x[:500], 512).reshape(8, 64)))[-1]
    block_maxima = np.stack([repeats[:, :8].max(1), repeats[:, 8:16].max(1), repeats[:, 16:20].max(1)], axis=1)
    return [spread(tree_sum(first(50)), 2), repeats.max(1), repeats.argmin(1), [x.min(), x.argmin(), in_order],
            tree_sum(x.reshape(64, 8)), np.pad(block_maxima, ((0, 0), (0, 5))), x[0::2] + x[1::2],
            tree_sum(x.reshape(32, 16)[:, :8].reshape(4, 64)), [0, 0, 0, in_order], [tree_sum(tree_sum(first(10)))],
            [x[:500].max(), x[:500].argmax()], [repeats[:, :30].min()], tree_sum(padded(x[:200], 256).reshape(4, 64))]


def moving(x, y):
    return [np.pad(np.repeat(x[:16, None], 16, axis=1), ((0, 0), (0, 16))), x[:256].reshape(16, 16).T,
            x[:192].reshape(2, 3, 32).transpose(0, 2, 1), x[:192].reshape(2, 32, 3).transpose(0, 2, 1),
            x.reshape(16, 32).T, x[:256].view(np.uint32).reshape(16, 8).T.ravel().view(np.float16)]


def gathering(x, y):
    def with_count(kept):
        return np.append(padded(kept, 511), len(kept))

    blocks = x.reshape(32, 16)[::-1]
    terms = (blocks * y[:32, None]).reshape(2, 2, 128)
    return [x[502:202:-1], blocks, with_count(np.concatenate([x[2:71:4], x[130:199:4]])),
            with_count(x[:500][x[:500] > 0]), np.pad(terms[:, 0] + terms[:, 1], ((0, 0), (0, 128)))]


def sorting(x, y):
    def ranked(run):
        return (np.argsort(-x[:256].reshape(-1, run), kind="stable") + np.arange(0, 256, run)[:, None]).ravel()

    def records(order):
        return np.stack([x[order], order], axis=1).ravel()

    both = ranked(64)[:64]
    stop = 1 + min(np.flatnonzero(both < 32)[-1], np.flatnonzero(both >= 32)[-1])
    taken = [np.sum(both[:stop] < 32), np.sum(both[:stop] >= 32)]
    return [records(ranked(32)), records(ranked(128)), np.append(padded(records(both[:stop]), 500), taken)]


def padding(x, y):
    return [np.where(x > 0, 1, x)[:100], [exactly(np.exp, x[:100]).max()], y[:128]]


def scalars(x, y):
    return [[8, 56, 7, 6, -1, 8, -1, 4, 2, 3, 3.142578125, 1.0078125, -65504, 2.0**-24, 32767, -128,
             64, 4, 2.5, 2.5]]


def rarer_forms(x, y):
    return [2 * x + y, np.maximum(np.floor(x) / 2, 0), np.floor(x) / 4, [-65504] * 3, np.maximum(x, y)[:128],
            x[256:].reshape(16, 16).T]


def on_310b(x, y):
    return [[x[:16].max(), x[16:32].max()] + [-65504] * 6, [tree_sum(padded(x[:500], 512))],
            np.append(0, spread(x[:200], 2))]


def estimates(x, y):
    """From the pages of Reciprocal and Rsqrt, and then from the table of boundary values."""
    inf = np.inf
    return [np.float16([-0.1396, -0.1382, 0.5645, -0.748, 0.2231, -2.0**-16, 2.0**-16, inf, -inf, 0]),
            np.float16([1.094, 0.676, 0.6113, 0.6562, 0.4316, 0.003906, inf, -inf, 0])]


def left_masks(x, y):
    return [[1] * lanes for lanes in [64, 64, 5, 5, 20, 0, 3, 36, 64, 8, 10, 30, 1]]


def left_masks_on_310p(x, y):
    return [[1] * lanes for lanes in [64, 5, 0, 36]]


def compare_register(x, y):
    return [np.where(x[:64] > 0, x[:64], y[:64]), np.where(x[:64] > 0, x[:64], 7),
            [x[:256].max(), 2 * (x[:256].argmax() // 64)]]


def saturating(x, y):
    return [[32767, -2, 32767, 40000 - 65536, 0, 1, 0, 1, 0, 1]]


def other_names(x, y):
    repeats = x.reshape(8, 64)
    return [x.reshape(64, 8).min(1), x[0::2] + x[1::2], repeats.min(1),
            [x.min(), x.argmin(), tree_sum(x[:64]), 32, 48, 5, 7, 4, 16, 32, 8, 0x7c00, 0xfc00, 0x7e00, 0x7d00],
            [1] * 9, x[:64:2]]


def proposals(x, y):
    return [-np.sort(-x[:64]), [x[:128].max()]]


def counts_on_310b(x, y):
    return [x[:100] + 1, np.maximum(x, y)[:100]]


def reference(x, y, rows_of):
    with np.errstate(all="ignore"):
        rows = globals()[rows_of](x, y)
    return {"z": np.stack([padded(np.ravel(row).astype(np.float64), 512) for row in rows])}
