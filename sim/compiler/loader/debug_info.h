// What a library's DWARF says: the source lines of its code.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/base/sites.h"

struct Dwarf;

namespace ascsim {

class ElfFile;

class DebugInfo {
public:
    /// The file must outlive it.
    explicit DebugInfo(const ElfFile& file);
    ~DebugInfo();
    DebugInfo(const DebugInfo&) = delete;
    DebugInfo& operator=(const DebugInfo&) = delete;

    /// Innermost first; more than one where calls were inlined. The last one may lack its function's name.
    std::vector<SourceFrame> frames_at(std::uintptr_t offset) const;

private:
    /// Code that an entry of the debug information covers.
    struct Range {
        std::uintptr_t end;
        std::uint64_t entry;
    };
    /// By first address. libdw's own search needs .debug_aranges, and reads every entry of a unit for each address.
    using Ranges = std::map<std::uintptr_t, Range>;
    static const Range* range_at(const Ranges& ranges, std::uintptr_t offset);
    std::vector<SourceFrame> recorded_frames_at(std::uintptr_t offset) const;

    Dwarf* dwarf_;
    Ranges units_;
    Ranges functions_;
};

}  // namespace ascsim
