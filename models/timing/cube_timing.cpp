#include "models/timing/cube_timing.h"

#include <algorithm>

#include "models/ops/cube/fractal.h"
#include "models/ops/cube/load_3d.h"

namespace ascsim {
namespace {

Bytes bytes_of_operand(const Instruction& instruction, std::size_t operand) {
    Bytes total;
    for (const Access& access : instruction.footprint) total += access.operand == operand ? access.bytes() : Bytes(0);
    return total;
}

Rate rate_into(Space space, const CubeCosts& costs) {
    switch (space) {
        case Space::L0A: return costs.l0a_rate;
        case Space::L0B: return costs.l0b_rate;
        case Space::Ub:
        case Space::FirstUb:
        case Space::SecondUb:
        case Space::CubeL1: return costs.ub_rate;
        default: return costs.table_rate;
    }
}

}  // namespace

Cycles load_time(const Instruction& load, const CubeCosts& costs) {
    return costs.load_overhead + rate_into(load.dst().space, costs).time(bytes_of_operand(load, 0)) +
           costs.l0a_rate.time(bytes_passed_over(load));
}

Cycles mmad_time(const Instruction& product, const CubeCosts& costs) {
    const bool full_float = product.src().dtype == DType::Float && !uses_hf32(product.modes);
    const auto& shape = std::get<MmadParameters>(product.parameters);
    const std::int64_t results = divide_up(shape.m, kFractalRows) * divide_up(shape.n, kFractalRows);
    const Cycles work = (full_float ? costs.float_step : Cycles(1)) * product.repeats;
    if (product.repeats <= results) return costs.mmad_overhead + work;
    return costs.mmad_overhead + std::max(work, costs.accumulate_interval * (product.repeats / results));
}

Cycles fixpipe_time(const Instruction& instruction, const CubeCosts& costs) {
    Cycles time;
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::L0C) time += costs.fixpipe_rate.time(access.bytes());
        if (access.space == Space::L1 && !access.writes()) time += costs.table_rate.time(access.bytes());
    }
    if (instruction.dst().space == Space::Gm) return time;
    return std::max(time, costs.fixpipe_write_rate.time(bytes_of_operand(instruction, 0)));
}

}  // namespace ascsim
