// A quantity that rises and falls during a block, such as the bytes in use, as a counter track of the trace.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "models/isa/units.h"
#include "sim/report/collect/trace_file.h"

namespace ascsim {

class TraceCounter {
public:
    /// With more changes than this in a block, the track shows means over this many equal stretches.
    static constexpr std::int64_t kMostSamples = 400;

    /// The track shows sums divided by `scale`.
    TraceCounter(std::string_view name, std::string_view unit, std::int64_t scale = 1)
        : name_(name), unit_(unit), scale_(scale) {}

    /// In any order of time.
    void add(Cycles start, Cycles end, std::int64_t amount);

    /// Writes what was added since the last call.
    void write(TraceFile& file, int process);

private:
    using Level = std::pair<Cycles, std::int64_t>;

    std::vector<Level> levels();
    static std::vector<Level> averaged(const std::vector<Level>& levels);

    std::string_view name_;
    std::string_view unit_;
    std::int64_t scale_;
    std::vector<std::pair<Cycles, std::int64_t>> changes_;
};

}  // namespace ascsim
