#include "sim/runtime/issue/instruction_cache.h"

#include <algorithm>
#include <bit>

#include "models/memory/address_space.h"
#include "models/ops/elements.h"

namespace ascsim {
namespace {

template <class Low, class High>
constexpr std::uint64_t packed(Low low, High high) {
    static_assert(sizeof(Low) <= 4 && sizeof(High) <= 4);
    return static_cast<std::uint32_t>(low) | static_cast<std::uint64_t>(static_cast<std::uint32_t>(high)) << 32U;
}

bool holds(Range range, Address address) { return range.begin <= address && address < range.end; }

}  // namespace

CallKey::CallKey(const ascsim_abi::Call& call, SiteId site, const LoadedKernel& code, CoreKind kind, const Lanes& lanes,
                 const Modes& modes)
    : shareable_(call.listed_count == 0) {
    std::uint64_t* next = words_.data();
    std::uint64_t hash = 0;
    const auto add = [&](auto word) {
        *next++ = static_cast<std::uint64_t>(word);
        hash = std::rotl(hash, 11) + static_cast<std::uint64_t>(word);
    };
    const std::size_t parameters = call.operation.words;
    const auto* fields = static_cast<const std::byte*>(call.operation.parameters);
    add(packed(site, code.image));
    // Each core has a copy of the library, with string literals of its own.
    add(std::bit_cast<std::uintptr_t>(call.api) - code.base);
    add(index_of(kind) | index_of(modes.atomic) << 8U | index_of(modes.atomic_type) << 16U |
        index_of(call.operation.opcode) << 24U | (lanes.counted ? 1ULL << 32U : 0));
    add(lanes.counted ? static_cast<std::uint64_t>(lanes.count) : lanes.mask[0]);
    add(lanes.mask[1]);
    add(modes.control);
    add(call.repeats);
    add(call.scalar);
    for (std::size_t each = 0; each < parameters; ++each) add(element_at<std::uint64_t>(fields, each));

    for (std::size_t each = 0; each < Instruction::kMaxOperands; ++each) {
        const auto& [tensor, dtype, block_stride, repeat_stride] = call.operands[each];
        const std::uint64_t role = each | index_of(dtype) << 8U;
        if (tensor == nullptr) {
            if (dtype != ascsim_abi::DType::None) add(role);
            continue;
        }
        add(role | 1U << 16U | index_of(tensor->space) << 24U | std::uint64_t{tensor->position} << 32U |
            std::uint64_t{tensor->buffer} << 40U);
        add(packed(block_stride, repeat_stride));
        if (tensor->space == Space::Gm) {
            shareable_ = shareable_ && each < 2 && gm_ == nullptr;
            gm_ = tensor;
            add(tensor->address & (kBlockBytes - 1));
        } else {
            add(tensor->address);
            add(tensor->origin);
            add(tensor->capacity);
        }
    }
    size_ = static_cast<std::size_t>(next - words_.data());
    hash_ = hash;
}

InstructionCache::~InstructionCache() {
    for (const Entry& entry : entries_) {
        if (entry.prepared != nullptr) entry.prepared->release();
    }
}

bool InstructionCache::Entry::is_for(const CallKey& key) const {
    return words.size() == key.size_ && std::equal(words.begin(), words.end(), key.words_.begin());
}

InstructionCache::Entry* InstructionCache::entries_for(const CallKey& key) {
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
    return &entries_[((key.hash_ ^ key.hash_ >> 32U) * kOdd >> (64 - kIndexBits)) & ~std::uint64_t{1}];
}

PlacedInstruction InstructionCache::find(const CallKey& key) {
    const Entry* pair = entries_for(key);
    const bool is_newer = pair[0].is_for(key);
    if (!key.shareable_ || (!is_newer && !pair[1].is_for(key))) return {};
    const Entry& entry = pair[is_newer ? 0 : 1];
    Bytes shift;
    if (key.gm_ != nullptr) {
        const Address address = global_.address_of(std::bit_cast<const void*>(key.gm_->address));
        const Address origin = global_.address_of(std::bit_cast<const void*>(key.gm_->origin));
        if (!holds(entry.allocation, origin) || !holds(entry.places, address)) return {};
        shift = address - entry.gm;
    }
    return {&entry.prepared->share(), shift};
}

void InstructionCache::add(const CallKey& key, PreparedInstruction& prepared) {
    if (!key.shareable_) return;
    Entry* pair = entries_for(key);
    if (!pair[0].is_for(key)) std::swap(pair[0], pair[1]);
    Entry& entry = pair[0];
    if (entry.prepared != nullptr) entry.prepared->release();
    entry.prepared = &prepared.share();
    entry.words.assign(key.words_.data(), key.words_.data() + key.size_);
    const Instruction& instruction = prepared.get();
    const Operand& in_gm = instruction.dst().space == Space::Gm ? instruction.dst() : instruction.src();
    entry.gm = in_gm.address;
    entry.allocation = in_gm.bounds;
    const Range reach = AddressSpace::reach_of(entry.allocation);
    entry.places = reach;
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm) continue;
        entry.places.begin = std::max(entry.places.begin, entry.gm + (reach.begin - access.hull().begin));
        entry.places.end = std::min(entry.places.end, entry.gm + (reach.end - access.hull().end));
    }
}

}  // namespace ascsim
