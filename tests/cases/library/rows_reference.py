"""What the entry of rows.cpp that `call` names should give, in double precision."""
import numpy as np

EPSILON = 0.125


def reductions(x, y, wide):
    folds = [np.max, np.min] + ([np.sum, np.mean, np.prod] if wide else [])
    return [x.sum(1), x.mean(1)] + [fold(x, axis) for fold in folds for axis in (1, 0)]


def truth(x, y, wide):
    return [x.any(1), x.any(0), y.all(1), y.all(0)]


def running_sums(x, y, wide):
    return [x.cumsum(1), x.cumsum(0), x.sum(0)]


def powers_of(x):
    top = x.max(1, keepdims=True)
    powers = np.exp(x - top)
    return powers, powers.sum(1, keepdims=True), top


def softmaxes(x, y, wide):
    powers, total, top = powers_of(x)
    both, joint_total, joint_top = powers_of(np.hstack([x, y]))
    later, factor = both[:, x.shape[1]:], np.exp(top - joint_top)
    inner = (x * y).sum(1, keepdims=True)
    adjusted = powers / total
    adjusted[0] = 7
    return [powers / total, total, top, powers / total, later / joint_total, factor * total / joint_total,
            later, joint_total, joint_top, factor, joint_total, joint_top, factor, y.max(1),
            np.log10(powers / total), (y - inner) * x, inner, adjusted]


def softmax_in_nz(x, y, wide):
    m, n = x.shape
    powers, total, _ = powers_of(x.reshape(n // 16, m, 16).transpose(1, 0, 2).reshape(m, n))
    return [(powers / total).reshape(m, n // 16, 16).transpose(1, 0, 2), total]


def shifted_softmax(x, y, wide):
    m, n = x.shape

    def shifted(rows):
        parts = rows[:, :512].reshape(m, 8, 64).sum(2) + rows[:, 512:].reshape(m, -1, 8, 8).sum((1, 3))
        mean = rows.mean(1, keepdims=True)
        return rows - np.repeat((mean - parts / (n / 8)) * 15, n // 8, 1), mean

    (x, first_mean), (y, second_mean) = shifted(x), shifted(y)
    mean = (first_mean + second_mean) / 2
    x, y = x + (first_mean - mean) * 15, y + (second_mean - mean) * 15
    powers, total, top = powers_of(np.hstack([x, y]))
    return [powers[:, n:], mean, total, top, np.exp(x.max(1, keepdims=True) - top)]


def standardised(x, axis):
    mean, variance = x.mean(axis, keepdims=True), x.var(axis, keepdims=True)
    return (x - mean) / np.sqrt(variance + EPSILON), mean, variance


def norms(x, y, wide):
    m, n = x.shape
    gamma, beta = y[0], y[1]
    deep, *deep_statistics = standardised(2 * x + y, 1)
    unit, mean, variance = standardised(x, 1)
    inverse, layer, scaled = 1 / np.sqrt(variance + EPSILON), unit * gamma + beta, y * gamma
    gradient = inverse * (scaled - scaled.mean(1, keepdims=True) - unit * (scaled * unit).mean(1, keepdims=True))
    grouped, *group_statistics = standardised(x.reshape(6, -1), 1)
    batch, *batch_statistics = standardised(x, 0)
    return [x / np.sqrt((x * x).mean(1, keepdims=True) + EPSILON) * gamma, deep * gamma + beta, *deep_statistics,
            layer, mean, variance, gradient, unit, (y * unit).sum(0), y.sum(0), layer, inverse, unit, layer, inverse,
            grouped.reshape(2, -1, n) * gamma[:m // 2, None] + beta[:m // 2, None], *group_statistics,
            batch * gamma[:m, None] + beta[:m, None], *batch_statistics]


def welford(x, y, wide):
    more = np.append(x, y[0, :16])
    return [x.mean(), x.var()] + [more.mean(), more.var()] * 2


def reference(call, x, y):
    parts = globals()[call](x.astype(np.float64), y.astype(np.float64), x.dtype == np.float32)
    return {"out": np.concatenate([np.ravel(part) for part in parts])}
