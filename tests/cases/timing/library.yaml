# Each count has one Duplicate that fills the input.
# Maximum, broadcast, Sub, Exp, sum, broadcast and Div.
test:
  name: SoftMax takes the manual's steps
  summary: {/launches/0/instructions: 8}
kernel: library.cpp
args: {which: 0}
---
# A limit, 2x, Exp, the two sums and Div.
test:
  name: Tanh takes the manual's steps
  summary: {/launches/0/instructions: 7}
kernel: library.cpp
args: {which: 1}
---
# Two limits, the square, two polynomials of degree five, the factor x and Div.
test:
  name: Erf takes the manual's steps
  summary: {/launches/0/instructions: 26}
kernel: library.cpp
args: {which: 2}
