// A run file's `params`, and their use as `$N` and `$(N / 8)`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/value.h"

namespace ascsim {

/// What becomes of arithmetic on integers that leaves a fraction. Where a value's type is known, that type decides.
/// A define or a tiling field takes its type from its value, so there the fraction must be refused at once.
enum class Fractions : std::uint8_t { Allow, Refuse };

class Params {
public:
    /// A parameter may use those before it.
    explicit Params(const Value& definitions);

    /// Replaces every use in a tree. A value that is just `$NAME` becomes that parameter, even a list. `$$` is `$`.
    void expand(Value& value, Fractions fractions);

    /// The definitions, expanded.
    const Value& values() const { return values_; }
    bool was_used(const std::string& name) const { return entries_.at(name).used; }

private:
    struct Entry {
        std::size_t position = 0;
        /// It comes from a division of integers that left a fraction.
        bool inexact = false;
        bool used = false;
    };

    const Value& use(const std::string& name, const Value& place);
    std::string compute(std::string_view arithmetic, const Value& place);
    std::string expand_text(const Value& value);
    void expand_scalar(Value& value);
    void spend(const Value& copy, const Value& place);

    Value values_;
    std::vector<std::string> names_;
    std::map<std::string, Entry> entries_;
    /// Whether the value being expanded is inexact.
    bool inexact_ = false;
    std::size_t spent_values_ = 0;
    std::size_t spent_bytes_ = 0;
    std::size_t computations_ = 0;
};

}  // namespace ascsim
