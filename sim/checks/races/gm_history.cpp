#include "sim/checks/races/gm_history.h"

namespace ascsim {

bool GmHistory::conflict(const Sharer& old, const GmMark& next) {
    // Bytes that go back as they were fetched disturb only a writer, and atomic writes of one mode commute.
    const auto leaves_alone = [](GmUse use) { return use == GmUse::Read || use == GmUse::Carried; };
    const bool commute = old.use == GmUse::Atomic && next.use == GmUse::Atomic && old.atomic == next.atomic;
    return !(leaves_alone(old.use) && leaves_alone(next.use)) && !commute;
}

bool GmHistory::Series::extend(const Access& access, const GmMark& next) {
    const bool alike = next.core == mark.core && next.site == mark.site && next.use == mark.use &&
                       access.length == first.length && access.inner.count == first.inner.count &&
                       access.inner.stride == first.inner.stride && access.outer.count == first.outer.count &&
                       access.outer.stride == first.outer.stride;
    if (!alike) return false;
    if (count == 1) {
        step = access.address - first.address;
        stamp_step = next.stamp - mark.stamp;
    }
    const bool in_step = access.address == first.address + step * count &&
                         next.stamp == mark.stamp + stamp_step * static_cast<Stamp>(count);
    if (in_step) ++count;
    return in_step;
}

void GmHistory::log(const Access& access, const GmMark& mark) {
    constexpr std::size_t kCoresApart = 13;
    // A loop over elements alternates between the first of a cache line and a run of the rest.
    const bool is_run = mark.pipe == Pipe::Scalar && access.length > Bytes(sizeof(std::uint64_t));
    std::uint32_t& open =
        open_[(index_of(mark.core) * kCoresApart + index_of(mark.site)) % open_.size()][is_run ? 1 : 0];
    if (open < log_.size() && log_[open].extend(access, mark)) return;
    // An allocation that is read this irregularly, and for this long without a write, is a table.
    constexpr std::size_t kLongestLog = 1 << 16;
    if (log_.size() == kLongestLog) return;
    open = static_cast<std::uint32_t>(log_.size());
    log_.push_back({access, mark});
}

void GmHistory::prepare_for_writes() {
    if (written()) return;
    pages_.resize(static_cast<std::size_t>(range_.size().value / kPageBytes + 1));
    for (Series& series : log_) {
        for (std::int64_t each = 0; each < series.count; ++each) {
            series.first.for_each_run([&](Range run) { record(intersection(run, range_), series.mark); });
            series.first.address = series.first.address + series.step;
            series.mark.stamp += series.stamp_step;
        }
    }
    log_ = {};
}

void GmHistory::record(Range run, const GmMark& mark) {
    for_each_page(relative(run), [&](std::int64_t number, Range part) {
        Page& page = pages_[static_cast<std::size_t>(number)];
        if (mark.overwrites()) return page.writes.assign(absolute(part), mark);
        auto sharer = std::ranges::find_if(page.sharers, [&](const Sharer& each) {
            return each.core == mark.core && each.pipe == mark.pipe && each.use == mark.use &&
                   each.atomic == mark.atomic;
        });
        if (sharer == page.sharers.end())
            sharer = page.sharers.insert(sharer, {mark.core, mark.pipe, mark.use, mark.atomic, {}});
        sharer->marks.assign(absolute(part), mark);
    });
}

}  // namespace ascsim
