test:
  name: ACLRT_LAUNCH_KERNEL starts a mixed kernel of another source
  program: [split_main.cpp, split_kernel.cpp]
  prints: ["cube: 42 3, key 0", "vector: 42 3, key 0"]
---
test:
  name: the CPU twin shares its memory with the host and sets the tiling key
  program: [split_main.cpp, split_kernel.cpp]
  options: [-DASCENDC_CPU_DEBUG]
  prints: ["cube: 41 3, key 1", "vector: 41 3, key 1"]
---
test:
  name: a source without main() is sent to ascsim init
  program: [split_kernel.cpp]
  status: invalid
  diagnostics: [{code: invalid-input, hint: ascsim init}]
