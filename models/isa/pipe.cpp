#include "models/isa/pipe.h"

namespace ascsim {

std::string_view name_of(Pipe pipe) {
    constexpr std::array<std::string_view, kPipeCount> kNames{"SCALAR", "MTE1",   "CUBE", "FIXP",
                                                              "MTE2",   "VECTOR", "MTE3"};
    return kNames[index_of(pipe)];
}

std::string_view name_of(Space space) {
    constexpr std::array<std::string_view, kSpaceCount> kNames{"no memory",
                                                               "GM",
                                                               "UB",
                                                               "L1",
                                                               "L0A",
                                                               "L0B",
                                                               "L0C",
                                                               "bias table",
                                                               "Fixpipe buffer",
                                                               "L0A_MX",
                                                               "L0B_MX",
                                                               "SSBuffer",
                                                               "UB of vector core 0",
                                                               "UB of vector core 1",
                                                               "L1 of the cube core"};
    return kNames[index_of(space)];
}

std::string event_name(Pipe from, Pipe to) {
    constexpr std::array<std::string_view, kPipeCount> kNames{"S", "MTE1", "M", "FIX", "MTE2", "V", "MTE3"};
    return std::string(kNames[index_of(from)]).append("_").append(kNames[index_of(to)]);
}

std::string counter_name(std::uint8_t counter, CoreKind kind) {
    const std::string name = "cross-core flag ";
    if (!CrossCoreFlag::joins_pair(counter)) return name + std::to_string(counter);
    const int id = kind == CoreKind::Cube ? counter - CrossCoreFlag::kIds : counter % CrossCoreFlag::kIds;
    return name + std::to_string(id) + " of mode 4";
}

}  // namespace ascsim
