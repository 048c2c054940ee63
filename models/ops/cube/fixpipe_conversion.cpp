#include "models/ops/cube/fixpipe_conversion.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/ops/cube/fractal.h"
#include "models/ops/elements.h"

namespace ascsim {
namespace {

float shifted_to_float(std::int64_t value, std::uint64_t setting) {
    if ((setting >> 36 & 1) == 0) return static_cast<float>(value);
    return static_cast<float>(std::clamp<std::int64_t>(value >> ((setting >> 32 & 15) + 1), INT16_MIN, INT16_MAX));
}

/// The scaled value is rounded to nine bits before the offset is added.
std::uint8_t quantised(float scaled, std::uint64_t setting) {
    const int offset = static_cast<int>((setting >> 37 & 511) ^ 256) - 256;
    const int rounded = std::isnan(scaled) ? 0 : static_cast<int>(std::nearbyint(std::clamp(scaled, -256.0F, 255.0F)));
    const int lowest = (setting >> 46 & 1) != 0 ? -128 : 0;
    return static_cast<std::uint8_t>(std::clamp(rounded + offset, lowest, lowest + 255));
}

void convert_results(const ResultConversion& how, const std::byte* in, std::byte* out, int count,
                     const std::uint64_t* settings) {
    std::array<float, kBatchLanes> values;
    if (is_real(how.from)) {
        load_elements(how.from, in, values.data(), count);
    } else {
        std::array<std::int64_t, kBatchLanes> integers;
        load_elements(how.from, in, integers.data(), count);
        if (how.relu)
            std::for_each_n(integers.begin(), count,
                            [](std::int64_t& value) { value = std::max<std::int64_t>(value, 0); });
        if (settings == nullptr) return store_elements(how.to, integers.data(), out, count, true);
        std::transform(integers.begin(), integers.begin() + count, settings, values.begin(), shifted_to_float);
    }
    if (how.relu) std::for_each_n(values.begin(), count, [](float& value) { value = value <= 0 ? 0 : value; });
    if (settings != nullptr) {
        std::transform(values.begin(), values.begin() + count, settings, values.begin(),
                       [](float value, std::uint64_t setting) {
                           return value * std::bit_cast<float>(static_cast<std::uint32_t>(setting));
                       });
        if (kByteTypes.contains(how.to))
            return void(std::transform(values.begin(), values.begin() + count, settings,
                                       reinterpret_cast<std::uint8_t*>(out), quantised));
    }
    if (!is_tiny_float(how.to)) return store_elements(how.to, values.data(), out, count, how.saturate);
    const Overflow overflow = overflow_for(how.saturate, how.keeps_nan && how.to != DType::Hifloat8);
    if (how.hybrid) return store_hybrid(DType::Float, values.data(), out, count, overflow);
    store_tiny_floats(how.to, values.data(), out, count, overflow, usual_rounding(how.to));
}

}  // namespace

void ResultConversion::apply(Storage& target, Address to_address, const Storage& source, Address from_address,
                             int count, const std::uint64_t* settings) const {
    const Range read{from_address, from_address + size_of(from, count)};
    if (from == to && !relu && settings == nullptr) return target.copy_from(to_address, source, read);
    for (int done = 0; done < count; done += kBatchLanes) {
        convert_results(*this, source.at(from_address + size_of(from, done)), target.at(to_address + size_of(to, done)),
                        std::min(kBatchLanes, count - done), settings == nullptr ? nullptr : settings + done);
    }
    target.set_uninit({to_address, to_address + size_of(to, count)}, false);
    const std::int64_t element = size_of(from).value;
    source.for_each_uninit_run(read, [&](Range run) {
        target.set_uninit({to_address + size_of(to, (run.begin - read.begin).value / element),
                           to_address + size_of(to, divide_up((run.end - read.begin).value, element))},
                          true);
    });
}

}  // namespace ascsim
