// Quantities of the machine as distinct types, so that a size cannot be passed for a time or an address.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace ascsim {

template <class Tag>
struct Quantity {
    std::int64_t value = 0;

    constexpr Quantity() = default;
    template <class Integer>
    constexpr explicit Quantity(Integer count) : value(static_cast<std::int64_t>(count)) {}

    constexpr auto operator<=>(const Quantity&) const = default;
    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
    friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity(a.value + b.value); }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity(a.value - b.value); }
    friend constexpr Quantity operator*(Quantity a, std::int64_t times) { return Quantity(a.value * times); }
};

/// Core clock cycles: a duration, or an instant counted from power-on.
using Cycles = Quantity<struct CyclesTag>;
using Bytes = Quantity<struct BytesTag>;

/// A byte offset into one memory. It lies outside that memory when a kernel is at fault.
struct Address {
    std::int64_t value = 0;

    constexpr auto operator<=>(const Address&) const = default;
    friend constexpr Address operator+(Address a, Bytes offset) { return {a.value + offset.value}; }
    friend constexpr Bytes operator-(Address a, Address b) { return Bytes(a.value - b.value); }
};

/// The bytes from `begin` up to, but without, `end`.
struct Range {
    Address begin;
    Address end;

    constexpr bool operator==(const Range&) const = default;
    constexpr Bytes size() const { return end - begin; }
    constexpr bool empty() const { return end <= begin; }
    constexpr bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
    constexpr bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
};

/// A core's position on the chip: see ChipSpec::core_id.
enum class CoreId : std::uint16_t {};

/// A call stack in the user's kernel. Only the simulator around the model can turn it into source lines.
enum class SiteId : std::uint32_t { None = 0 };

/// The value of an enumeration, as an array index.
template <class Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

constexpr std::int64_t divide_up(std::int64_t value, std::int64_t divisor) { return (value + divisor - 1) / divisor; }
constexpr std::int64_t round_up(std::int64_t value, std::int64_t step) { return divide_up(value, step) * step; }

/// Local memories are addressed in blocks, and the vector unit works on eight of them at a time.
constexpr std::int64_t kBlockBytes = 32;
constexpr std::int64_t kBlocksPerRepeat = 8;
constexpr std::int64_t kRepeatBytes = kBlockBytes * kBlocksPerRepeat;

}  // namespace ascsim
