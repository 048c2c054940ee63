// Lane-wise arithmetic, described as data: one step on two terms, then optionally an addition and a ReLU.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "models/isa/operation.h"
#include "models/ops/simd.h"
#include "models/ops/vector/sweep.h"

namespace ascsim {

/// A function of two lanes, applied in bulk: `a` becomes f(a, b). Null for the kind of element that it does not take.
struct Formula {
    void (*on_reals)(float* a, const float* b, int count) = nullptr;
    void (*on_integers)(std::int64_t* a, const std::int64_t* b, int count) = nullptr;
    /// For a costly function of one lane: its result for each half.
    const std::vector<std::uint16_t>& (*half_table)() = nullptr;
    /// An integer zero decides the result, so the other lane may be uninitialised.
    bool zero_decides = false;
    /// For uint64_t, where it differs from `on_integers`.
    void (*on_unsigned)(std::int64_t* a, const std::int64_t* b, int count) = nullptr;
    std::complex<float> (*on_complex)(std::complex<float> a, std::complex<float> b) = nullptr;
};

/// `Index` is the lane's number, counted through all repeats.
enum class Term : std::uint8_t { None, Src0, Src1, Dst, Scalar, Index };

/// Each stage rounds to the wider of the source's and the destination's type, unless Modes::fuses.
struct Recipe {
    const Formula* formula = nullptr;
    Term first = Term::Src0;
    Term second = Term::None;
    Term addend = Term::None;
    bool relu = false;
    /// Which source types go with a destination type. Null if they are the same.
    bool (*mixes)(DType dst, DType src) = nullptr;
};

void prepare_recipe(const Recipe& recipe, Instruction& instruction, const ChipSpec& chip);
Sweep sweep_of(const Recipe& recipe, const Instruction& instruction);
void evaluate_recipe(const Recipe& recipe, Batch& batch);
std::vector<std::uint16_t> tabulate_halves(void (*on_reals)(float*, const float*, int));

template <const Recipe& kRecipe>
void prepare_with(Instruction& instruction, const ChipSpec& chip) {
    prepare_recipe(kRecipe, instruction, chip);
}

template <const Recipe& kRecipe>
void execute_with(const Instruction& instruction, CoreState& core) {
    sweep_of(kRecipe, instruction).run(instruction, core, [](Batch& batch) { evaluate_recipe(kRecipe, batch); });
}

template <class T, T (*kFunction)(T, T)>
void apply_to_lanes(T* a, const T* b, int count) {
    run_vectorised([=] {
        for (int i = 0; i < count; ++i) a[i] = kFunction(a[i], b[i]);
    });
}

template <float (*kFunction)(float)>
void apply_to_reals(float* a, const float* /*unused*/, int count) {
    run_vectorised([=] {
        for (int i = 0; i < count; ++i) a[i] = kFunction(a[i]);
    });
}

template <float (*kFunction)(float)>
const std::vector<std::uint16_t>& half_table_of() {
    static const std::vector<std::uint16_t> table = tabulate_halves(apply_to_reals<kFunction>);
    return table;
}

}  // namespace ascsim
