"""What math.cpp should give, in double precision."""
import math

import numpy as np

np.seterr(all="ignore")


def lgamma(x):
    return math.inf if math.isinf(x) or (x <= 0 and x == math.floor(x)) else math.lgamma(x)


def digamma(x):
    if math.isnan(x) or x == -math.inf or (x < 0 and x == math.floor(x)):
        return math.nan
    if x == 0:
        return -math.copysign(math.inf, x)
    if x < 0:
        return digamma(1 - x) - math.pi / math.tan(math.pi * (x - round(x)))
    z = x + 100
    return math.log(z) - 1 / (2 * z) - 1 / (12 * z * z) - sum(1 / (x + i) for i in range(100))


def swish(x, slope):
    return x / (1 + np.exp(-slope * x))


def gelu(x):
    return x / (1 + np.exp(-2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def unary(x):
    erf, erfc = np.vectorize(math.erf), np.vectorize(math.erfc)
    parabola = 0.5 - 0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769) ** 2
    return {
        "exact": [np.floor(x), np.ceil(x), np.rint(x), np.trunc(x), x - np.trunc(x), np.sign(x),
                  np.minimum(x, 0.5), np.maximum(x, 0.5)],
        "fine": [np.log(x), np.log2(x), np.log10(x), np.exp(x), np.exp(x), np.arcsin(x), np.arccos(x), np.arctan(x),
                 np.sinh(x), np.cosh(x), np.arcsinh(x), np.arccosh(x), np.arctanh(x), erf(x), erfc(x),
                 1 / (1 + np.exp(-x))],
        "coarse": [np.tanh(x), np.vectorize(lgamma)(x), np.vectorize(digamma)(x), swish(x, 1), swish(x, 1.5),
                   gelu(x), swish(x, 1.702), x * (np.where(x < 0, -parabola, parabola) + 0.5)],
        "sin_cos_tan": [np.sin(x), np.cos(x), np.tan(x)],
    }


def binary(a, b):
    return {
        "powers": [a**b, a**3, 1.5**b],
        "remainders": [np.fmod(a, b)],
        "gated": [a * gelu(b), a * swish(b, 1.5), a * np.maximum(b, 0), a * 2.5 + b],
    }


def whole_power(base, exponent):
    if exponent < 0:
        return base ** (-exponent % 2) if abs(base) == 1 else 0
    return pow(base, exponent, 2**32)


def integers(a, b):
    power = np.vectorize(lambda base, exponent: whole_power(int(base), int(exponent)))
    return {
        "whole_powers": [power(a, b), power(a, 5), power(3, b)],
        "bits": a ^ b,
        "total": [np.clip((a ^ b).sum(), -32768, 32767)],
    }


def reference(outputs, x=None, a=None, b=None):
    if x is not None:
        results = unary(x.astype(np.float64))
    elif a.dtype.kind == "i":
        results = integers(a, b)
    else:
        results = binary(a.astype(np.float64), b.astype(np.float64))
    return {name: np.array(results[name]) for name in outputs.split()}
