// The host's pages behind the simulated memories.
#pragma once

#include <cstddef>
#include <cstdint>

#include "models/isa/units.h"

namespace ascsim {

/// Zeroed pages that take no memory until they are written. What the host refuses throws std::bad_alloc.
class Mapping {
public:
    /// A multiple of every host's page size.
    static constexpr Bytes kGrain{64 << 10};
    /// Asks for addresses alone. They do not count against `ulimit -v` until open() puts pages behind them.
    struct Sparse {};

    /// Takes the address `preferred` if that is free.
    explicit Mapping(Bytes size, std::uintptr_t preferred = 0);
    /// Its first grain is never opened.
    Mapping(Bytes size, Sparse);
    ~Mapping();
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

    std::byte* data() const { return data_; }
    Bytes size() const { return size_; }

    // The ranges below are offsets. Except for will_fill(), they start on a grain, and end on one or with the mapping.

    /// Puts zeros behind a closed part of a sparse mapping.
    void open(Range part) const;
    /// Gives a part's pages back. An access to it then crashes.
    void close(Range part) const;
    /// Gives a part's pages back, and leaves zeros.
    void clear(Range part) const;
    /// Sets every byte of a part, in pages that share their memory until they are written. False if the host cannot.
    bool share_pattern(Range part, std::byte pattern) const;
    /// Asks for huge pages in a part that is about to be written.
    void will_fill(Range part) const;

private:
    std::byte* data_ = nullptr;
    Bytes size_;
    /// Closed parts are not mapped at all. Otherwise they are mapped, and cannot be accessed.
    bool unreserved_ = false;
};

}  // namespace ascsim
