// The debugging calls that take pointers, which both the C API and the C++ API have.
#pragma once

#include "ascsim/cube/builtins.h"
#include "ascsim/debug/debug.h"

#define ASCSIM_DUMP_AT(name, position)                                                                       \
    template <typename T>                                                                                    \
    ASCSIM_FN void name(const T* input, uint32_t desc, uint32_t dump_size) {                                 \
        AscendC::DumpTensor(ascsim_api::tensor_at<AscendC::TPosition::position, T>(input), desc, dump_size); \
    }
ASCSIM_DUMP_AT(asc_dump_gm, GM)
ASCSIM_DUMP_AT(asc_dump_ubuf, VECCALC)
ASCSIM_DUMP_AT(asc_dump_l1buf, A1)
ASCSIM_DUMP_AT(asc_dump_cbuf, CO1)
#undef ASCSIM_DUMP_AT

/// The device compiler tells the memories apart by the pointer's type. Ours know only UB and GM, by the address.
template <typename T>
ASCSIM_FN void asc_dump(const T* input, uint32_t desc, uint32_t dump_size) {
    const uint64_t offset = ascsim_api::offset_at(input);
    if (offset >= AscendC::TOTAL_L1_SIZE) return asc_dump_gm(input, desc, dump_size);
    if (g_coreType == AscendC::AIC) ascsim_api::unsupported("asc_dump of a memory of the cube");
    asc_dump_ubuf(input, desc, dump_size);
}

ASCSIM_FN void asc_time_stamp(uint32_t desc_id) { AscendC::PrintTimeStamp(desc_id); }
ASCSIM_FN void asc_prof_start() { AscendC::MetricsProfStart(); }
ASCSIM_FN void asc_prof_stop() { AscendC::MetricsProfStop(); }
