"""What the entries of mixed.cpp and pure.cpp should give."""
import functools
import math

import numpy as np


def gather(table, places):
    return {"picked": table[places]}


def through_ub(x):
    return {"z": x[::-1]}


def swap_blocks():
    return {"slots": np.repeat([1, 2], 32), "z": np.repeat([2, 1], 32)}


def block_sums(x):
    return {"z": x.reshape(-1, 256).sum(1)}


def rotate(x):
    return {"z": np.roll(x, -1)}


def last_block(x, **_):
    return {"parts": x.reshape(-1, 32).sum(1), "count": [4], "z": [x.sum()]}


def warp_calls():
    def row(thread):
        lane = thread % 32
        return [lane // 16 * 16 + 5, lane - 2 if lane % 8 >= 2 else lane, lane + 3 if lane < 29 else lane,
                lane ^ 9 if (lane ^ 9) // 8 <= lane // 8 else lane, sum(1 << each for each in range(0, 32, 3)), 2, 42,
                96 + (800 if lane % 4 < 3 else 0), (1 << lane) - 1, lane + (lane % 8 < 7) + 100 * (thread // 8),
                lane // 8 * 8 + 2 + lane % 2, 40]
    return {"z": np.array([row(thread) for thread in range(64)])}


def atomics(**_):
    squares = functools.reduce(int.__xor__, (each * each for each in range(64)))
    return {"z": np.array([2016, -128, 54, -9, 31, squares, 64 % 10, -64 % 10, 5, 1, 15, 6]), "real": [16]}


def library(x):
    def row(v):
        below = float(np.float16(v) if np.float16(v) <= v else np.nextafter(np.float16(v), np.float16(0)))
        return [math.exp(v), math.log(v), math.sin(v), math.cos(v), math.tanh(v), v ** 1.5, v ** -0.5, v, v,
                math.sin(math.pi * v), math.exp(v * v) * math.erfc(v), float(np.i0(v)), math.gamma(v),
                math.sqrt(v * v + 5), sum(math.frexp(v)), math.fmod(7, v), float(np.float16(2 * below + 7)), 15,
                2 * v + 6, math.ceil(np.float32(10 * v)), 1000 // 7, math.log1p(v), 0x0804, 0]
    return {"z": np.array([row(float(v)) for v in x])}


def older_library(x):
    def row(v):
        return [math.tan(v), math.tan(math.pi * v / 4), math.cos(math.pi * v / 4), math.asin(v), math.acos(v),
                math.atan(v), math.atan2(v, -2), math.sinh(v), math.cosh(v), math.asinh(v), math.acosh(v * 16),
                math.atanh(v), 2 ** v, 10 ** v, math.expm1(v), math.log2(v), math.log10(v),
                2 * math.floor(math.log2(v)), v ** (1 / 3) / 2, math.hypot(v, 2), (v * v + 14) ** -0.5, v,
                math.lgamma(v),
                sum((v / 2) ** (2 * k + 1) / math.factorial(k) / math.factorial(k + 1) for k in range(9)),
                sum((-1) ** k * (v / 2) ** (2 * k + 2) / math.factorial(k) / math.factorial(k + 2) for k in range(9)),
                23, 9, -2 * v, 71, 10, 11, 2.5, -3, 2050, 39, 145, 3, 37, -3, 1 + 2 ** -7, 2050, 1, 2, 0xC038, 1.5, 8,
                1]
    return {"z": np.array([row(float(v)) for v in x])}


def reference(of, **inputs):
    return globals()[of](**inputs)
