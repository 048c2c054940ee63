// The vector functions of a launch, by their recorded steps. A kernel calls the same few over and over, on every core.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "models/core/prepared_instruction.h"
#include "models/ops/register/program.h"

namespace ascsim {

class ProgramCache {
public:
    struct Key {
        std::span<const reg::RecordedStep> steps;
        /// All else that the instruction depends on: its site, the modes and the layout of UB.
        std::span<const std::uint64_t> setting;

        std::uint64_t hash() const;
    };

    ProgramCache() = default;
    ~ProgramCache() { clear(); }
    ProgramCache(const ProgramCache&) = delete;
    ProgramCache& operator=(const ProgramCache&) = delete;

    /// With one more user. Null if it is not known.
    PreparedInstruction* find(const Key& key, std::uint64_t hash);
    void add(const Key& key, std::uint64_t hash, PreparedInstruction& prepared);

    /// The name of the API call at each site.
    std::vector<const char*> names;

private:
    struct Entry {
        std::vector<reg::RecordedStep> steps;
        std::vector<std::uint64_t> setting;
        PreparedInstruction* prepared = nullptr;
    };

    void clear();

    std::unordered_multimap<std::uint64_t, Entry> entries_;
    std::size_t steps_ = 0;
};

}  // namespace ascsim
