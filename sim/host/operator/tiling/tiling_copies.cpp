#include "sim/host/operator/tiling/tiling_copies.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "sim/host/operator/tiling/tiling_structs.h"
#include "sim/include/ascsim/core/tiling_struct.h"

namespace ascsim {
namespace {

bool lies_in(const char* at, const char* begin, std::size_t bytes) {
    return std::less_equal()(begin, at) && std::less()(at, begin + bytes);
}

struct TilingCopy {
    /// Null once it has died.
    const char* copy;
    /// For a copy of a copy, the first one's original.
    const char* original;
    /// The bytes of both when it was made, and its own when it died.
    std::string copy_then;
    std::string original_then;
    std::string copy_at_end;
};

/// Dead ones in the order of their deaths, then live ones.
std::vector<TilingCopy>& tiling_copies() {
    // Host code's static structs may outlive any other static object.
    static auto* const copies = new std::vector<TilingCopy>;
    return *copies;
}

}  // namespace

std::string_view saved_value(std::string_view field) {
    std::string_view saved = field;
    for (const TilingCopy& each : tiling_copies()) {
        if (!lies_in(field.data(), each.original, each.copy_then.size())) continue;
        const auto part = [&](std::string_view whole) {
            return whole.substr(static_cast<std::size_t>(field.data() - each.original), field.size());
        };
        const std::string_view now =
            part({each.copy != nullptr ? each.copy : each.copy_at_end.data(), each.copy_then.size()});
        // A value that the original has been given since then stands.
        if (now != part(each.copy_then) && field == part(each.original_then)) saved = now;
    }
    return saved;
}

void forget_tiling_copies() { tiling_copies().clear(); }

}  // namespace ascsim

namespace ascsim_host {

void TilingCopied(const void* copy, const void* original, size_t bytes) {
    const auto* const from = static_cast<const char*>(original);
    const char* first = from;
    for (const ascsim::TilingCopy& each : ascsim::tiling_copies()) {
        if (each.copy != nullptr && ascsim::lies_in(from, each.copy, each.copy_then.size()))
            first = each.original + (from - each.copy);
    }
    ascsim::tiling_copies().push_back({static_cast<const char*>(copy), first, {from, bytes}, {first, bytes}});
}

void TilingEnded(const void* tiling, size_t bytes) {
    using ascsim::TilingCopy;
    // The members of a struct die before it writes itself to its buffer.
    if (ascsim::is_in_mirrored_tiling(tiling)) return;
    const auto* const begin = static_cast<const char*>(tiling);
    std::vector<TilingCopy>& copies = ascsim::tiling_copies();
    for (TilingCopy& each : copies) {
        if (!ascsim::lies_in(each.copy, begin, bytes)) continue;
        each.copy_at_end.assign(each.copy, each.copy_then.size());
        each.copy = nullptr;
    }
    std::erase_if(copies, [&](const TilingCopy& each) {
        return ascsim::lies_in(each.original, begin, bytes) || each.copy_at_end == each.copy_then;
    });
    std::stable_partition(copies.begin(), copies.end(), [](const TilingCopy& each) { return each.copy == nullptr; });
}

}  // namespace ascsim_host
