// The bytes of one memory, and which of them are uninitialised: never written, or computed from bytes that never were.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "models/isa/units.h"
#include "models/storage/mapping.h"
#include "models/storage/sparse_bits.h"

namespace ascsim {

class Storage {
public:
    /// Everything starts as zeros, and valid. Without `track_uninit` it stays valid.
    Storage(Bytes size, bool track_uninit, std::uintptr_t preferred_host_address = 0);
    /// Only the parts that pages().open() has been given can be accessed.
    Storage(Bytes size, bool track_uninit, Mapping::Sparse sparse);

    const Mapping& pages() const { return bytes_; }

    Range extent() const { return {Address{0}, Address{0} + bytes_.size()}; }
    std::byte* at(Address address) const { return bytes_.data() + address.value; }
    /// The inverse of at(). The result lies outside extent() for a pointer to anything else.
    Address address_of(const void* pointer) const {
        return {static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(pointer) -
                                          reinterpret_cast<std::uintptr_t>(bytes_.data()))};
    }

    bool tracks_uninit() const { return uninit_.has_value(); }
    bool any_uninit(Range range) const { return first_uninit(range) != range.end; }
    /// The first uninitialised byte, or the first valid one, of a range; `range.end` if there is none.
    Address first_uninit(Range range) const {
        return !uninit_ || uninit_->surely_clear(range) ? range.end : uninit_->find(range, true);
    }
    Address first_valid(Range range) const;
    /// These call `visit(run)` for each longest run of uninitialised data in a range, or of valid bytes.
    template <class Visitor>
    void for_each_uninit_run(Range range, Visitor&& visit) const {
        for_each_run<&Storage::first_uninit, &Storage::first_valid>(range, visit);
    }
    template <class Visitor>
    void for_each_valid_run(Range range, Visitor&& visit) const {
        if (!range.empty()) for_each_run<&Storage::first_valid, &Storage::first_uninit>(range, visit);
    }
    void set_uninit(Range range, bool uninit) {
        if (uninit_ && (uninit || !uninit_->surely_clear(range))) uninit_->set(range, uninit);
        if (!partly_uninit_.empty()) forget_uninit_bits(range);
    }
    /// A byte of comparison results may be uninitialised in only some bits, and then counts as valid for all of the
    /// above.
    void set_uninit_bits(Address address, std::byte bits);
    std::byte uninit_bits(Address address) const;
    /// The first such byte of a range, or `range.end`.
    Address first_partly_uninit(Range range) const {
        const auto found = partly_uninit_.lower_bound(range.begin);
        return found == partly_uninit_.end() ? range.end : std::min(found->first, range.end);
    }

    /// Starts to bring the first bytes of a range, and their uninit marks, into the host's cache.
    void prefetch(Range range) const;
    /// Says that all of a range is about to be written, so that its pages can come in bulk.
    void will_fill(Range range) const;
    /// Fills a range with a pattern that no one could take for a result, and marks it as uninitialised.
    void scramble(Range range);
    /// The same, for a range that may stay mostly untouched. It then takes next to no memory.
    void scramble_sparsely(Range range);
    /// Fills a range with zeros, which take no memory, and marks it as valid.
    void clear(Range range);
    /// Copies bytes together with their uninit marks. The ranges may overlap.
    void copy_from(Address to, const Storage& source, Range from);

private:
    void forget_uninit_bits(Range range);
    template <auto kFindBegin, auto kFindEnd, class Visitor>
    void for_each_run(Range range, Visitor& visit) const {
        for (Address begin = (this->*kFindBegin)(range); begin != range.end;) {
            const Address end = (this->*kFindEnd)({begin, range.end});
            visit(Range{begin, end});
            begin = (this->*kFindBegin)({end, range.end});
        }
    }

    Mapping bytes_;
    std::optional<SparseBits> uninit_;
    std::map<Address, std::byte> partly_uninit_;
};

/// Like memmove, but it does not write zeros over zeros, so pages that nothing has written still take no memory.
void copy_sparsely(std::byte* to, const std::byte* from, std::size_t size);

}  // namespace ascsim
