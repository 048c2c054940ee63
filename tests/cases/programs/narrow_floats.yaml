test:
  name: host code computes with half and bfloat16_t, and each result is rounded once
  program: [narrow_floats.asc]
  prints:
    - sum 2048, in float 2049
    - size 2.75, whole -2
    - finite 0, brain 1.5
    - third 3555
    - half from double 3c01
    - bfloat16 from double 3f81
    - bfloat16 from a tie 3f80
    - half from 64 bits 6802
    - bfloat16 from a long tie 5d80
    - bfloat16 from 64 bits dd81
    - bfloat16 from all ones 5f80
    - bfloat16 from 32 bits 4e81
    - bfloat16 from long double 4040
    - mixed 2.5
