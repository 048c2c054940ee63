#include "sim/config/retired_keys.h"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "sim/base/text.h"

namespace ascsim {
namespace {

struct RetiredKey {
    std::string_view key;
    /// The keys that say now what it said.
    std::string_view successors;
};

constexpr std::array kRetiredKeys{
    RetiredKey{"scalar.cold_start", "scalar.fetch.first and scalar.fetch.cold"},
    RetiredKey{"scalar.local_access", "scalar.local_load and scalar.local_interval"},
    RetiredKey{"scalar.cache_hit", "scalar.cached_load"},
};

}  // namespace

std::vector<std::string> take_retired_keys(Value& document) {
    std::vector<std::string> sentences;
    for (const auto& [key, successors] : kRetiredKeys) {
        Value* group = nullptr;
        Value* found = &document;
        for (const std::string& step : split(key, '.')) {
            group = found;
            found = found == nullptr ? nullptr : found->find(step);
        }
        if (found == nullptr) continue;
        if (found->where.file.empty())
            throw found->error("the timing model no longer has this key", fmt::format("set {} instead", successors));
        sentences.push_back(fmt::format("The chip's key {} no longer has an effect: see {}.", key, successors));
        group->erase(std::string(found->name));
    }
    return sentences;
}

}  // namespace ascsim
