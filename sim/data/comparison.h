// Compares an output with the values expected of it, and describes how they differ.
#pragma once

#include <string>

#include "sim/config/run_spec.h"
#include "sim/data/elements.h"
#include "sim/data/output_check.h"
#include "sim/data/tolerance.h"

namespace ascsim {

struct Expectation {
    /// Of any dtype. They are rounded to the output's before the comparison.
    Elements values;
    /// For the message: "the formula", "golden.bin".
    std::string title;
    Location where;
};

/// An element passes if |actual - expected| <= atol + rtol * |expected|. NaN matches only NaN, and an infinity only
/// itself.
OutputCheck compare_output(const TensorSpec& output, const Elements& actual, const Expectation& expected,
                           const Provenance& provenance);

}  // namespace ascsim
