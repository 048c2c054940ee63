// What is known of a program's values before it runs: which masks are constants, and which bytes a store depends on.
//
// A load has no mask, so every tail reads past its data. Only the bytes that a store depends on count as read.
#pragma once

#include <unordered_map>

#include "models/ops/register/program.h"

namespace ascsim::reg {

class LaneFlow {
public:
    struct Value {
        /// As a mask: the bits that may be set. Those of a constant are.
        ByteSet may = ByteSet::all();
        ByteSet needed;
        /// Its place among the program's constants.
        std::optional<std::uint32_t> constant;
        bool is_read = false;
    };

    /// It fills in the program's constants, and which of its steps run.
    explicit LaneFlow(Program& program);

    const Value& of(RegisterValue value) { return at(value); }
    /// Whether the mask's bits are `may`.
    bool is_known(RegisterValue mask) { return mask != kUnwritten && at(mask).constant; }

private:
    Value& at(RegisterValue value);
    std::uint32_t add_constant(const Register& constant);
    void bound_result(std::size_t index);
    bool fold(std::size_t index);
    void pull(std::size_t index);
    void pull_load(const Step& step, const ByteSet& needed);
    void pull_store(const Step& step);
    void need(const Step& step, RegisterValue value, const ByteSet& bytes);

    Program& program_;
    std::vector<Value> results_;
    std::unordered_map<RegisterValue, Value> literals_;
};

}  // namespace ascsim::reg
