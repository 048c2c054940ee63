// The prepared instructions of a launch, by what the kernel asked for. A loop asks for the same few over and over, on
// every core, and only their place in GM changes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/core/prepared_instruction.h"
#include "models/storage/storage.h"
#include "sim/include/ascsim/abi.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// All that a call's instruction depends on, but the whole blocks of its GM address.
class CallKey {
public:
    /// `code` is the library that made the call, and `lanes` and `modes` are what it takes from the registers.
    CallKey(const ascsim_abi::Call& call, SiteId site, const LoadedKernel& code, CoreKind kind, const Lanes& lanes,
            const Modes& modes);

private:
    friend class InstructionCache;

    static constexpr std::size_t kMostWords = 10 + 5 * Instruction::kMaxOperands + kMostParameterWords;

    std::array<std::uint64_t, kMostWords> words_;
    std::size_t size_ = 0;
    std::uint64_t hash_ = 0;
    /// The call's tensor in GM, if it has one.
    const ascsim_abi::Tensor* gm_ = nullptr;
    /// False for a call with a table of operands, or with a GM operand that cannot be shifted.
    bool shareable_;
};

class InstructionCache {
public:
    explicit InstructionCache(const Storage& global) : global_(global) {}
    ~InstructionCache();
    InstructionCache(const InstructionCache&) = delete;
    InstructionCache& operator=(const InstructionCache&) = delete;

    /// The call's instruction, at its place in GM and with one more user. Empty if it is not known, or cannot be
    /// reached.
    PlacedInstruction find(const CallKey& key);
    /// The instruction is prepared, and all of its footprint can be reached.
    void add(const CallKey& key, PreparedInstruction& prepared);

private:
    struct Entry {
        PreparedInstruction* prepared = nullptr;
        std::vector<std::uint64_t> words;
        /// Its GM address and allocation, and the addresses from which its footprint stays within reach of that.
        Address gm;
        Range allocation;
        Range places;

        bool is_for(const CallKey& key) const;
    };

    static constexpr int kIndexBits = 10;

    /// A key can be in two entries, so two calls of a loop that share a hash do not evict each other. The newer is
    /// first.
    Entry* entries_for(const CallKey& key);

    const Storage& global_;
    std::vector<Entry> entries_{std::size_t{1} << kIndexBits};
};

}  // namespace ascsim
