// Start copies and their rows at a multiple of the granule: a burst pays for every granule that it touches.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/advice/changes/retile.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

bool has_ragged_pitch(const Access& access, Bytes granule) {
    return access.inner.count > 1 && access.inner.stride > granule && access.inner.stride.value % granule.value != 0;
}

/// Whether the copy touches more granules than its bursts need.
bool straddles(const Access& access, Address start, Bytes granule) {
    if (has_ragged_pitch(access, granule)) return true;
    const std::int64_t offset = start.value % granule.value;
    return offset != 0 && (access.length >= granule || access.runs() > 1) &&
           offset + access.length.value > granule.value;
}

class Aligner {
public:
    Aligner(const GlobalMemorySpec& memory, Record& record)
        : memory_(memory), granule_(memory.granule.value), record_(record) {}

    void align(Entry& entry) {
        const Access access = *record_.gm_access(entry);
        if (has_ragged_pitch(access, memory_.granule)) return pad_rows(entry, access);
        if (access.length < memory_.granule && !straddles(access, entry.gm, memory_.granule)) return;
        // Both ends move down, so that the tiles still cover the tensor once.
        const Address begin = round_down(entry.gm);
        const bool is_tile = access.runs() == 1;
        reshape(entry, is_tile ? round_down(entry.gm + access.length) - begin : access.length, access.inner.stride);
        entry.gm = begin;
    }

private:
    Address round_down(Address address) const { return {address.value / granule_ * granule_}; }

    void pad_rows(Entry& entry, const Access& access) {
        // Padding at most doubles a tensor. It moves to the addresses beyond the capacity, where it overlaps no other.
        const Range tensor = record_.tensors[record_.tensor_of(entry)].allocation;
        if (tensor.end.value * 2 > memory_.capacity.value) return;
        const std::int64_t pitch = access.inner.stride.value;
        const std::int64_t padded = round_up(pitch, granule_);
        const std::int64_t offset = (entry.gm - tensor.begin).value;
        const Address row{memory_.capacity.value + 2 * tensor.begin.value + offset / pitch * padded};
        entry.gm = row + Bytes(offset % pitch);
        if (entry.gm.value % granule_ + access.length.value > granule_) entry.gm = round_down(entry.gm);
        reshape(entry, access.length, Bytes(padded));
    }

    void reshape(Entry& entry, Bytes length, Bytes pitch) {
        const auto [known, is_new] = shapes_.try_emplace({entry.shape, length});
        if (is_new) {
            Instruction shape = record_.shape_of(entry);
            for (Access& access : shape.footprint) {
                if (access.space != Space::Gm) continue;
                if (access.outer.count > 1 && pitch != access.inner.stride)
                    access.outer.stride = pitch * (access.outer.stride.value / access.inner.stride.value);
                access.length = length;
                access.inner.stride = pitch;
            }
            known->second = record_.add_shape(std::move(shape));
        }
        entry.shape = known->second;
    }

    const GlobalMemorySpec& memory_;
    const std::int64_t granule_;
    Record& record_;
    std::map<std::pair<std::uint32_t, Bytes>, std::uint32_t> shapes_;
};

std::string misalignment(const Record& record, const Entry& copy, Bytes granule, bool longer) {
    const Access& access = *record.gm_access(copy);
    const std::string& tensor = record.tensors[record.tensor_of(copy)].name;
    if (has_ragged_pitch(access, granule)) {
        return fmt::format(
            "The rows of {} are {} bytes apart, so most of them cross the boundary of a {}-byte line of GM. Pad each "
            "row to {} bytes.",
            tensor, access.inner.stride.value, granule.value, round_up(access.inner.stride.value, granule.value));
    }
    const std::int64_t length =
        longer ? round_up(access.length.value, granule.value) : access.length.value / granule.value * granule.value;
    const bool resizes = access.runs() == 1 && length != access.length.value;
    return fmt::format(
        "This copy starts {0} bytes into a {1}-byte line of {2}, so the partial lines at its two ends cost as much as "
        "whole lines. Make each core's offset and the tile's length multiples of {1} bytes{3}.",
        copy.gm.value % granule.value, granule.value, tensor,
        resizes ? fmt::format(", so that it moves {} bytes instead of {}", length, access.length.value) : "");
}

/// The launch with tiles that are just long enough for this copy to move whole granules, if UB has room.
std::optional<Record> with_whole_granules(const Evidence& launch, const Access& copy) {
    const std::int64_t length = round_up(copy.length.value, launch.chip.memory.granule.value);
    if (copy.runs() > 1 || length == copy.length.value) return std::nullopt;
    const std::optional<TileLoop> loop = find_tile_loop(launch);
    if (!loop) return std::nullopt;
    const double factor = static_cast<double>(length) / static_cast<double>(copy.length.value);
    const std::vector<Move> moves = room_for_tiles(launch, *loop, factor);
    return launch.buffers.fits(moves) ? with_larger_tiles(launch, *loop, factor, moves) : std::nullopt;
}

}  // namespace

std::optional<Proposal> advise_align_gm(Evidence& launch) {
    const Bytes granule = launch.chip.memory.granule;
    std::map<SiteId, const Entry*> examples;
    std::vector<SiteId> sites;
    double needed = 0;
    double wasted = 0;
    for (const BlockRecord& block : launch.record.blocks) {
        for (const Entry& entry : block.entries) {
            const Access* access = launch.record.gm_access(entry);
            if (access == nullptr) continue;
            needed += static_cast<double>(granules_of(*access, granule));
            if (!straddles(*access, entry.gm, granule)) continue;
            wasted += static_cast<double>(access->runs());
            const auto [example, is_new] = examples.try_emplace(entry.site, &entry);
            if (is_new) sites.push_back(entry.site);
            if (access->length > launch.record.gm_access(*example->second)->length) example->second = &entry;
        }
    }
    if (sites.empty() || wasted / needed < kLeastGain / 2) return std::nullopt;

    sites = launch.by_weight(sites);
    // If a tile of the narrowest type is whole granules, so are those of the others.
    const auto tile_length = [&](SiteId site) {
        const Access& access = *launch.record.gm_access(*examples[site]);
        return access.runs() > 1 ? Bytes(0) : access.length;
    };
    if (tile_length(sites.front()) > Bytes(0))
        std::iter_swap(sites.begin(), std::ranges::min_element(sites, {}, tile_length));
    const Entry& example = *examples[sites.front()];
    const Access& copy = *launch.record.gm_access(example);
    const std::optional<Record> longer = with_whole_granules(launch, copy);
    Record changed = longer.value_or(launch.record);
    Aligner aligner(launch.chip.memory, changed);
    for (BlockRecord& block : changed.blocks) {
        for (Entry& entry : block.entries) {
            if (changed.gm_access(entry) != nullptr && examples.contains(entry.site)) aligner.align(entry);
        }
    }
    return Proposal{misalignment(launch.record, example, granule, longer.has_value()), launch.gain_of(changed), sites};
}

}  // namespace ascsim
