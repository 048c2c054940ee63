// As much of the declarations of the closed library of matmul tilings as its stand-in needs.
#pragma once

#include "register/op_def_registry.h"

namespace optiling {

struct BatchmatmulCompileParas {};

struct BatchmatmulRunParas {
    int64_t m, n, k;
    bool trans_a_flag, trans_b_flag;
    int64_t batch = 1;
    int32_t dtype_a = ge::DT_FLOAT16;
};

struct CacheTilingData {
    uint64_t tiling_id;
    int64_t batch_dim, m_dim, n_dim, k_dim, m_l0, n_l0, k_l0, m_al1, n_bl1, kal1_16, kbl1_16, db_al1, db_bl1, db_l0c;
};

bool GenTiling(const std::string& type, const BatchmatmulCompileParas& compiled, BatchmatmulRunParas& run,
               CacheTilingData& tiling, gert::TilingContext* context);

}  // namespace optiling
