#include "sim/runtime/issue/element_runs.h"

#include <algorithm>
#include <span>
#include <utility>

#include "models/core/data_cache.h"

namespace ascsim {
namespace {

constexpr Bytes kLongestRun{4096};
constexpr std::int64_t kMostAccessesInRun = 4096;
constexpr int kFailuresBeforeRest = 4;
constexpr int kAccessesOfRest = 64;

}  // namespace

[[gnu::flatten]] std::byte* ElementRuns::take(const ascsim_abi::Tensor& tensor, std::int64_t offset,
                                              std::uint32_t bytes, AccessMode mode) {
    ScalarMeter& meter = issuer_.meter();
    if (meter.runs == nullptr) return nullptr;
    const SiteId id = issuer_.site();
    Site& site = sites_[index_of(id) % sites_.size()];
    if (tensor.address + offset != site.address + site.step || site.id != id || site.origin != tensor.origin ||
        site.capacity != tensor.capacity || site.tensor_space != tensor.space || site.bytes != bytes ||
        site.mode != mode)
        return nullptr;
    if (site.held_in == nullptr && !open(site)) return nullptr;
    const Address address{site.address + site.step + site.to_model};
    if (address + Bytes(bytes) > site.window.end || site.count == kMostAccessesInRun) return nullptr;

    meter.settle_in_run();
    ScalarPort& scalar = issuer_.scalar();
    const Cycles time = meter.coming_access_time();
    if (meter.runs == nullptr || (site.space == Space::Ub && scalar.time() + time >= undisturbed_until_))
        return nullptr;
    scalar.spend(meter.access_time());
    site.address += site.step;
    ++site.count;
    site.busy += time;
    site.last_time = scalar.time();
    site.last_turn = ++turns_;
    return site.held_in->at(site.held_at + (address - site.window.begin));
}

void ElementRuns::follow(const ascsim_abi::Tensor& tensor, std::int64_t offset, const Operand& operand, Range range,
                         AccessMode mode) {
    const SiteId id = issuer_.site();
    Site& site = sites_[index_of(id) % sites_.size()];
    const std::int64_t address = tensor.address + offset;
    site.bytes = static_cast<std::uint32_t>(range.size().value);
    site.step = site.id == id && site.address == address && operand.space == Space::Ub ? 0 : site.bytes;
    site.id = id;
    site.mode = mode;
    site.tensor_space = tensor.space;
    site.origin = tensor.origin;
    site.capacity = tensor.capacity;
    site.address = address;
    site.space = operand.space;
    site.bounds = operand.bounds;
    site.to_model = range.begin.value - address;
    began_ = issuer_.scalar().time();
    issuer_.meter().runs = this;
}

void ElementRuns::note_outcome(bool paid_off) {
    failures_ = paid_off ? 0 : std::min(failures_ + 1, kFailuresBeforeRest);
    if (failures_ == kFailuresBeforeRest) rest_ = kAccessesOfRest;
}

/// Empty if the site can have no run.
Range ElementRuns::window_for(const Site& site) const {
    const Address first{site.address + site.step + site.to_model};
    if (first < site.bounds.begin || first < Address{0}) return {};
    const Address limit = site.space == Space::Gm ? Address{round_up(first.value + 1, DataCache::kLineBytes)}
                                                  : Address{0} + issuer_.core_spec().capacity[index_of(Space::Ub)];
    const Range window{first,
                       std::min({first + (site.step == 0 ? Bytes(site.bytes) : kLongestRun), site.bounds.end, limit})};
    // In GM it matters whether a load comes before or after a store to its bytes.
    const auto clashes = [&](const Site* other) {
        return site.space == Space::Gm && other->space == Space::Gm && other->window.overlaps(window) &&
               (site.mode != AccessMode::Read || other->mode != AccessMode::Read);
    };
    if (window.size() < Bytes(site.bytes) || std::any_of(open_.begin(), open_.begin() + open_count_, clashes))
        return {};
    return issuer_.orders_tensor_access(site.space, site.mode, window, site.bounds) ? Range{} : window;
}

[[gnu::noinline]] bool ElementRuns::open(Site& site) {
    if (rest_ > 0) {
        --rest_;
        return false;
    }
    Range window = window_for(site);
    ScalarPort& scalar = issuer_.scalar();
    const auto place = window.empty() ? std::nullopt : scalar.place_for_run(site.space, window.begin);
    if (!place) {
        // The first element of each line of GM misses the cache.
        if (window.empty()) note_outcome(false);
        return false;
    }
    if (site.mode == AccessMode::Read) {
        const Range held{place->address, place->address + window.size()};
        const Address end = std::min(place->storage.first_uninit(held), place->storage.first_partly_uninit(held));
        window.end = window.begin + (end - held.begin);
    }
    site.held_in = &place->storage;
    site.held_at = place->address;
    const ScalarAccess whole = access_of(site, window);
    if (window.size() < Bytes(site.bytes) ||
        !std::ranges::all_of(issuer_.state().listeners, [&](auto* each) { return each->allows_run(whole); })) {
        site.held_in = nullptr;
        note_outcome(false);
        return false;
    }
    site.window = window;
    site.count = 0;
    site.busy = Cycles(0);
    if (site.space == Space::Ub) undisturbed_until_ = scalar.undisturbed_until();
    open_[open_count_++] = &site;
    return true;
}

ScalarAccess ElementRuns::access_of(const Site& site, Range range) const {
    return {issuer_.core(),          site.space, site.mode,      range,         false,
            site.space == Space::Gm, site.id,    site.last_time, *site.held_in, site.held_at};
}

[[gnu::noinline]] void ElementRuns::end() {
    issuer_.meter().runs = nullptr;
    if (open_count_ == 0) return;
    const std::span runs(open_.data(), std::exchange(open_count_, 0));
    std::sort(runs.begin(), runs.end(), [](const Site* a, const Site* b) { return a->last_turn < b->last_turn; });
    note_outcome(runs.back()->count > 1);
    Cycles charged = issuer_.meter().announce_work_in_runs(began_);
    for (Site* site : runs) {
        if (site->count > 0) {
            const Range range{site->window.begin, Address{site->address + site->to_model} + Bytes(site->bytes)};
            issuer_.before_tensor_access(site->space, site->mode, range, site->bounds);
            issuer_.scalar().end_run(site->space, site->mode, range.begin);
            charged += site->busy;
            issuer_.state().announce(&RuntimeListener::elements_accessed,
                                     ElementRun{access_of(*site, range), site->count, Bytes(site->bytes), charged});
            if (site->mode != AccessMode::Read)
                site->held_in->set_uninit({site->held_at, site->held_at + range.size()}, false);
        }
        site->held_in = nullptr;
    }
}

}  // namespace ascsim
