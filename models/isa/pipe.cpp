#include "models/isa/pipe.h"

namespace ascsim {

std::string_view name_of(Pipe pipe) {
    constexpr std::array<std::string_view, kPipeCount> kNames{"SCALAR", "MTE1",   "CUBE", "FIXP",
                                                              "MTE2",   "VECTOR", "MTE3"};
    return kNames[index_of(pipe)];
}

std::string_view name_of(Space space) {
    constexpr std::array<std::string_view, kSpaceCount> kNames{
        "no memory", "GM", "UB", "L1", "L0A", "L0B", "L0C", "bias table", "Fixpipe buffer"};
    return kNames[index_of(space)];
}

std::string event_name(Pipe from, Pipe to) {
    constexpr std::array<std::string_view, kPipeCount> kNames{"S", "MTE1", "M", "FIX", "MTE2", "V", "MTE3"};
    return std::string(kNames[index_of(from)]).append("_").append(kNames[index_of(to)]);
}

}  // namespace ascsim
