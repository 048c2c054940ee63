// Call sites: each distinct call stack in a kernel gets a number at once, and source lines only if someone asks.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/isa/units.h"
#include "sim/base/diagnostic.h"

namespace ascsim {

/// An address inside a machine instruction of a compiled library, whichever copy of the library ran.
struct CodeAddress {
    std::uint32_t image = 0;
    std::uint32_t offset = 0;

    bool operator==(const CodeAddress&) const = default;
};

struct SourceFrame {
    std::string file;
    int line = 0;
    std::string function;
};

class SiteTable {
public:
    /// Gives the frames at an address, innermost first, without those in our own headers or the system's.
    using Resolver = std::function<std::vector<SourceFrame>(CodeAddress)>;

    explicit SiteTable(Resolver resolver);

    /// The stack is innermost first.
    SiteId intern(std::span<const CodeAddress> stack);
    /// A line that no call stands for.
    SiteId intern(const std::string& file, int line);

    /// The user's frames, innermost first. Empty for SiteId::None.
    const std::vector<SourceFrame>& frames(SiteId site);
    /// The innermost of them; the file is empty if there is none.
    Location locate(SiteId site, std::string note = {});
    /// Sites are numbered from 0 up to this.
    std::size_t size() const { return sites_.size(); }

private:
    struct Site {
        std::vector<CodeAddress> stack;
        std::optional<std::vector<SourceFrame>> frames;
    };

    SiteId& slot_for(std::span<const CodeAddress> stack);

    Resolver resolver_;
    std::deque<Site> sites_;
    /// An open-addressed hash table whose size is a power of two.
    std::vector<SiteId> slots_;
    std::map<std::pair<std::string, int>, SiteId> lines_;
};

}  // namespace ascsim
