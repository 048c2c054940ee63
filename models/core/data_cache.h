// The scalar unit's private, write-back cache of global memory. It is coherent with nothing: a line keeps the bytes
// that it was filled with, and goes back whole, over whatever other cores or copies have written there since.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/isa/machine.h"
#include "models/storage/storage.h"

namespace ascsim {

class DataCache {
public:
    static constexpr std::int64_t kLineBytes = 64;

    /// Where a byte of global memory is held for this core.
    struct Place {
        Storage& storage;
        Address address;
    };

    /// The way to global memory.
    class Backing {
    public:
        virtual ~Backing() = default;
        virtual void read_line(Address line, Place to) = 0;
        virtual void write_line(Address line, Place from) = 0;
        /// Throws Fault unless the memory gives direct access.
        virtual Storage& global() = 0;
    };

    DataCache(Machine& machine, CoreId core, Bytes capacity, Backing& backing);

    bool holds(Address address) const { return find(address).has_value(); }
    /// Empty unless the line's bytes are in the cache. It does not count as a use.
    std::optional<Place> copy_of(Address address);

    /// Fills the line if it is missing. A raw pointer reaches global memory itself, so from a `raw` access on, the
    /// line's bytes stay there and only its state is kept here.
    Place access(Address address, AccessMode mode, bool raw, Cycles time);

    /// Writes a line back if it is dirty, and drops it.
    void flush(Address address, Cycles time);
    void flush_all(Cycles time);

private:
    static constexpr std::size_t kWays = 4;

    struct Line {
        std::optional<Address> tag;
        bool dirty = false;
        bool in_place = false;
        std::uint64_t last_use = 0;
    };

    std::size_t first_way(Address address) const;
    std::optional<std::size_t> find(Address address) const;
    std::size_t fill(Address tag, Cycles time);
    void write_back(std::size_t slot);
    void evict(std::size_t slot, Cycles time);

    Machine& machine_;
    CoreId core_;
    Bytes capacity_;
    Backing& backing_;
    /// Both are set up by the first fill.
    std::vector<Line> lines_;
    std::optional<Storage> bytes_;
    std::uint64_t uses_ = 0;
};

}  // namespace ascsim
