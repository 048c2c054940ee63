// The bytes of one memory, and which of them are junk: never written, or computed from bytes that never were.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "models/isa/units.h"

namespace ascsim {

/// Zeroed pages that cost nothing until they are touched.
class Mapping {
public:
    /// Takes the address `preferred` if that is free. Throws std::bad_alloc.
    explicit Mapping(Bytes size, std::uintptr_t preferred = 0);
    ~Mapping();
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    std::byte* data() const { return data_; }
    Bytes size() const { return size_; }
    /// Asks for huge pages in a part that is about to be written.
    void will_fill(Bytes offset, Bytes size) const;

private:
    std::byte* data_;
    Bytes size_;
};

class Storage {
public:
    /// Everything starts as zeros, and valid. Without `track_junk` it stays valid.
    Storage(Bytes size, bool track_junk, std::uintptr_t preferred_host_address = 0);

    Range extent() const { return {Address{0}, Address{0} + bytes_.size()}; }
    std::byte* at(Address address) const { return bytes_.data() + address.value; }
    /// The inverse of at(). The result lies outside extent() for a pointer to anything else.
    Address address_of(const void* pointer) const {
        return {static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(pointer) -
                                          reinterpret_cast<std::uintptr_t>(bytes_.data()))};
    }

    bool tracks_junk() const { return junk_.has_value(); }
    bool any_junk(Range range) const { return first_junk(range) != range.end; }
    /// The first junk byte, or the first valid one, of a range; `range.end` if there is none.
    Address first_junk(Range range) const;
    Address first_valid(Range range) const;
    /// Calls `visit(run)` for each longest run of junk in a range.
    template <class Visitor>
    void for_each_junk_run(Range range, Visitor&& visit) const {
        for (Address begin = first_junk(range); begin != range.end;) {
            const Address end = first_valid({begin, range.end});
            visit(Range{begin, end});
            begin = first_junk({end, range.end});
        }
    }
    void set_junk(Range range, bool junk);

    /// Starts to bring the first bytes of a range, and their junk marks, into the host's cache.
    void prefetch(Range range) const;
    /// Says that all of a range is about to be written, so that its pages can come in bulk.
    void will_fill(Range range) const;
    /// Fills a range with a pattern that no one could take for a result, and marks it as junk.
    void scramble(Range range);
    static bool is_scrambled(std::span<const std::byte> bytes);
    /// Copies bytes together with their junk marks. The ranges may overlap.
    void copy_from(Address to, const Storage& source, Range from);

private:
    Address find(Range range, bool junk) const;
    std::uint64_t* junk_words() const { return reinterpret_cast<std::uint64_t*>(junk_->data()); }

    Mapping bytes_;
    /// One bit for each byte.
    std::optional<Mapping> junk_;
};

}  // namespace ascsim
