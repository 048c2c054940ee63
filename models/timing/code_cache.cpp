#include "models/timing/code_cache.h"

#include <algorithm>
#include <utility>

namespace ascsim {

CodeCache::CodeCache(const FetchCosts& costs, Bytes capacity, bool cold)
    : costs_(costs),
      capacity_(capacity),
      cold_(cold),
      lines_(static_cast<std::size_t>(std::max<std::int64_t>(capacity.value / costs.line.value, 1)), -1) {}

CodeCache::Misses CodeCache::run(Place& place, Bytes size) {
    const std::int64_t first_new = divide_up(end_.value, costs_.line.value);
    if (place.empty()) {
        place = {end_, end_ + size};
        end_ = place.end;
    }
    Misses misses;
    const std::int64_t end = divide_up(place.end.value, costs_.line.value);
    for (std::int64_t line = place.begin.value / costs_.line.value; line < end; ++line) {
        const std::int64_t held = std::exchange(lines_[static_cast<std::size_t>(line) % lines_.size()], line);
        if (line >= first_new && cold_) {
            misses.first += costs_.cold;
        } else if (held != line && held >= 0) {
            misses.again += costs_.again;
        }
    }
    return misses;
}

}  // namespace ascsim
