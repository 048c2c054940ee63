#include "models/ops/vector/recipe.h"

#include <fmt/core.h>

#include <numeric>
#include <type_traits>

#include "models/ops/acceptance.h"
#include "models/ops/elements.h"
#include "models/ops/vector/elementary.h"

namespace ascsim {
namespace {

bool uses_term(const Recipe& recipe, Term term) {
    return recipe.first == term || recipe.second == term || recipe.addend == term;
}

std::size_t source_count(const Recipe& recipe) {
    if (uses_term(recipe, Term::Src1)) return 2;
    return uses_term(recipe, Term::Src0) ? 1 : 0;
}

DType source_type(const Recipe& recipe, const Instruction& instruction) {
    return uses_term(recipe, Term::Src0) ? instruction.src().dtype : instruction.dst().dtype;
}

/// A recipe on one batch, in the working type T.
template <class T>
class Evaluation {
public:
    Evaluation(const Recipe& recipe, Batch& batch)
        : recipe_(recipe),
          batch_(batch),
          from_(source_type(recipe, batch.instruction)),
          to_(batch.instruction.dst().dtype) {}

    void run() {
        load(recipe_.first, result_);
        load(recipe_.second, other_);
        const Modes& modes = batch_.instruction.modes;
        if constexpr (kReal) {
            apply_to_reals(modes);
        } else {
            if (batch_.uninit != 0 && recipe_.formula->zero_decides) clear_uninit_beside_zeros();
            const Values& second = recipe_.second == Term::None ? result_ : other_;
            const bool is_unsigned = from_ == DType::Uint64 && recipe_.formula->on_unsigned != nullptr;
            (is_unsigned ? recipe_.formula->on_unsigned : recipe_.formula->on_integers)(result_.data(), second.data(),
                                                                                        batch_.count);
        }
        if (recipe_.addend != Term::None && !modes.fuses) {
            settle();
            load(recipe_.addend, other_);
            apply_to_lanes<T, sum_of>(result_.data(), other_.data(), batch_.count);
        }
        if (recipe_.relu || to_ != from_) settle();
        if (recipe_.relu && from_ != DType::Uint64) {
            std::fill_n(other_.begin(), batch_.count, T{0});
            apply_to_lanes<T, lane_max>(result_.data(), other_.data(), batch_.count);
        }
        if constexpr (!kReal) {
            if (to_ == DType::Float) {
                for (int i = 0; i < batch_.count; ++i) set_element(batch_.out, i, static_cast<float>(result_[i]));
                return;
            }
        }
        store_elements(to_, result_.data(), batch_.out, batch_.count, saturates());
    }

private:
    static constexpr bool kReal = std::is_same_v<T, float>;
    using Values = std::array<T, kBatchLanes>;

    static T sum_of(T a, T b) {
        if constexpr (kReal) return a + b;
        return static_cast<T>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    }

    void flush(Values& values) const {
        const float least = from_ == DType::Half ? 0x1p-14F : std::numeric_limits<float>::min();
        run_vectorised([&values, least, count = batch_.count] {
            for (int i = 0; i < count; ++i) values[i] = std::fabs(values[i]) < least ? values[i] * 0 : values[i];
        });
    }

    void apply_to_reals(const Modes& modes) {
        if (modes.flushes) flush(result_);
        if (modes.flushes && recipe_.second != Term::None) flush(other_);
        modes.fuses ? fuse() : recipe_.formula->on_reals(result_.data(), other_.data(), batch_.count);
        if (modes.flushes) flush(result_);
    }

    void fuse() {
        Values addend;
        load(recipe_.addend, addend);
        for (int i = 0; i < batch_.count; ++i) result_[i] = std::fma(result_[i], other_[i], addend[i]);
    }

    bool saturates() const {
        const Modes& modes = batch_.instruction.modes;
        if (is_real(to_)) return modes.saturates();
        return to_ != from_ || integer_arithmetic_saturates(modes);
    }

    void load(Term term, Values& values) const {
        const int count = batch_.count;
        switch (term) {
            case Term::None: return;
            case Term::Src0: return load_elements(from_, batch_.in[0], values.data(), count);
            case Term::Src1: return load_elements(from_, batch_.in[1], values.data(), count);
            case Term::Dst: return load_elements(to_, batch_.in[source_count(recipe_)], values.data(), count);
            case Term::Scalar:
                load_elements(from_, &batch_.instruction.scalar, values.data(), 1);
                return run_vectorised(
                    [&values, count, scalar = values[0]] { std::fill_n(values.begin(), count, scalar); });
            case Term::Index:
                for (int i = 0; i < count; ++i) values[i] = static_cast<T>(batch_.first + i);
        }
    }

    /// Rounds or wraps the result of a stage.
    void settle() {
        if constexpr (kReal) {
            if (from_ == DType::Half && to_ != DType::Float) {
                round_to_half(result_.data(), batch_.count, batch_.instruction.modes.saturates());
            }
        } else if (from_ == to_) {
            store_elements(to_, result_.data(), other_.data(), batch_.count, saturates());
            load_elements(to_, other_.data(), result_.data(), batch_.count);
        }
    }

    void clear_uninit_beside_zeros() {
        for (int lane = 0; lane < batch_.count; ++lane) {
            const bool decided = (result_[lane] == 0 && !has_lane(batch_.uninit_in[0], lane)) ||
                                 (other_[lane] == 0 && !has_lane(batch_.uninit_in[1], lane));
            if (decided) batch_.uninit &= ~(LaneMask{1} << lane);
        }
    }

    const Recipe& recipe_;
    Batch& batch_;
    DType from_;
    DType to_;
    alignas(32) Values result_;
    alignas(32) Values other_;
};

void evaluate_complex(const Recipe& recipe, Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const DType type = instruction.dst().dtype;
    const std::int64_t size = size_of(type).value;
    for (int lane = 0; lane < batch.count; ++lane) {
        std::array<float, 2> a{};
        std::array<float, 2> b{};
        load_elements(part_of(type), batch.in[0] + lane * size, a.data(), 2);
        const void* second = &instruction.scalar;
        load_elements(part_of(type), recipe.second == Term::Scalar ? second : batch.in[1] + lane * size, b.data(), 2);
        const std::complex<float> result = recipe.formula->on_complex({a[0], a[1]}, {b[0], b[1]});
        a = {result.real(), result.imag()};
        store_elements(part_of(type), a.data(), batch.out + lane * size, 2, instruction.modes.saturates());
    }
}

void look_up_halves(const std::vector<std::uint16_t>& table, Batch& batch) {
    const std::uint16_t* results = table.data();
    const std::byte* in = batch.in[0];
    std::byte* out = batch.out;
    for (int i = 0, count = batch.count; i < count; ++i) set_element(out, i, results[element_at<std::uint16_t>(in, i)]);
    if (!batch.instruction.modes.saturates()) return;
    std::array<float, kBatchLanes> values;
    load_elements(DType::Half, out, values.data(), batch.count);
    store_elements(DType::Half, values.data(), out, batch.count, true);
}

}  // namespace

Sweep sweep_of(const Recipe& recipe, const Instruction& instruction) {
    Sweep sweep(instruction, source_count(recipe));
    if (uses_term(recipe, Term::Dst)) sweep.read(Layout::of(instruction, 0));
    return sweep;
}

void prepare_recipe(const Recipe& recipe, Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    const DType from = source_type(recipe, instruction);
    const DType to = instruction.dst().dtype;
    if (recipe.mixes != nullptr ? !recipe.mixes(to, from) : to != from) {
        reject_call(instruction, fmt::format("cannot produce {} from {}", name_of(to), name_of(from)));
    }
    const GenerationFeatures& features = generation_of(chip).features;
    const auto* precision = std::get_if<PrecisionParameters>(&instruction.parameters);
    instruction.modes.flushes = features.flushes_subnormals && precision != nullptr && precision->keeps_subnormals == 0;
    instruction.modes.fuses = features.fuses_multiply_add && recipe.addend != Term::None && is_real(from);
    sweep_of(recipe, instruction).prepare(instruction);
}

void evaluate_recipe(const Recipe& recipe, Batch& batch) {
    const DType from = source_type(recipe, batch.instruction);
    if (from == DType::Half && recipe.formula->half_table != nullptr && !batch.instruction.modes.flushes) {
        look_up_halves(recipe.formula->half_table(), batch);
    } else if (is_complex(from)) {
        evaluate_complex(recipe, batch);
    } else if (is_real(from)) {
        Evaluation<float>(recipe, batch).run();
    } else {
        Evaluation<std::int64_t>(recipe, batch).run();
    }
}

std::vector<std::uint16_t> tabulate_halves(void (*on_reals)(float*, const float*, int)) {
    std::vector<std::uint16_t> table(std::size_t{1} << 16);
    std::iota(table.begin(), table.end(), 0);
    std::array<float, kBatchLanes> values;
    for (std::size_t first = 0; first < table.size(); first += kBatchLanes) {
        load_elements(DType::Half, &table[first], values.data(), kBatchLanes);
        on_reals(values.data(), nullptr, kBatchLanes);
        store_elements(DType::Half, values.data(), &table[first], kBatchLanes, false);
    }
    return table;
}

}  // namespace ascsim
