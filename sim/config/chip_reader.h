// Typed access to a chip file's values by dotted path. It notes which keys are asked for, and so finds unknown ones.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/config/value.h"

namespace ascsim {

/// Whether this is {value: V, fitted: SOURCE}, as opposed to a group of keys or a plain value.
bool is_annotated(const Value& value);

/// A key that the document lacks is taken from the default chip, so that a chip file outlives the addition of keys.
class ChipReader {
public:
    ChipReader(Value document, const Value& default_chip);

    /// Cycles, or a time such as `250 ns`, which stays the same when the clock changes.
    Cycles cycles(const std::string& key);
    /// Bytes per cycle, which may have a fraction, or a rate such as `1500 GB/s`.
    Rate rate(const std::string& key);
    Bytes size(const std::string& key, std::int64_t low, std::int64_t high, std::int64_t multiple = 1);
    int integer(const std::string& key, int low, int high);
    /// A number with a fraction, times `scale` and rounded. The bounds are before scaling.
    std::int64_t fixed_point(const std::string& key, std::int64_t scale, double low, double high);
    bool boolean(const std::string& key);
    /// A list of exactly `length` times.
    std::vector<Cycles> cycle_list(const std::string& key, std::size_t length);

    /// The value without its annotation.
    const Value& value(const std::string& key);
    /// Whether the document itself has the key, which is a known one from here on.
    bool has(const std::string& key);
    /// For a key that makes a chip what it is, and so has no default.
    void require(const std::string& key);
    /// The keys that the default chip has in a group.
    std::vector<std::string> default_keys(const std::string& group) const;

    /// Throws for a key that nothing asked for, or else for a missing one.
    void finish() const;

    /// A sentence for each key that was dropped from the document as retired.
    const std::vector<std::string>& retired() const { return retired_; }
    /// With the defaults that were used.
    const Value& document() const { return document_; }

private:
    /// The number before a unit, times `scale`; empty if the value does not end in that unit.
    std::optional<std::int64_t> in_unit(const std::string& key, std::string_view unit, double scale, double low,
                                        double high);
    double clock_ghz();
    void refuse_unknown(const Value& group, const std::string& prefix) const;

    Value document_;
    const Value& default_chip_;
    std::vector<std::string> retired_;
    std::set<std::string> known_;
    std::vector<std::string> missing_;
};

}  // namespace ascsim
