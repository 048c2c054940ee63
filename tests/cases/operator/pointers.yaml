test: {name: the calls that take pointers move the same data as their twins}
kernel: pointers.cpp
reference: pointers.py
tensors:
  x: {dtype: int16, shape: [16, 16], init: arange}
  y: {dtype: int16, shape: [17, 16], output: true}
