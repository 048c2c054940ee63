test: {name: a cube entry is built with the cube's macros, prints: [cube 0 of arch 2201]}
kernel: core_kinds.cpp
entry: on_cube
---
test: {name: a mixed entry is built for each kind of core, prints: [cube 0 of, vector 0 of, vector 1 of]}
kernel: core_kinds.cpp
entry: mixed
---
test: {name: a coupled chip has one build whatever the type, prints: [coupled 300]}
kernel: core_kinds.cpp
entry: mixed
chip: 310B1
---
test:
  name: __mix__ refuses a ratio that no chip has
  status: invalid
  diagnostics: [{code: compile-error, says: "(1, 2)", at: [ratio]}]
kernel: core_kinds.cpp
entry: mixed
defines: {BAD_RATIO: 1}
