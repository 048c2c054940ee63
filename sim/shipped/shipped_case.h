// A test case that an operator project ships, in the OpDef's names. Any part that its file does not state is absent.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/dtype.h"
#include "sim/base/diagnostic.h"
#include "sim/config/value.h"

namespace ascsim {

struct ShippedTensor {
    /// None if it is not stated.
    DType dtype = DType::None;
    std::optional<std::vector<std::int64_t>> shape;
    /// In capitals. Empty if it is not stated.
    std::string format;
    /// None, or [low, high] with both ends included. They fit the dtype, if that is stated.
    std::vector<Value> range;
    /// None, one for all elements, or one for each. They fit the dtype.
    std::vector<Value> values;
    /// An output's. Zero if they are not stated.
    double rtol = 0;
    double atol = 0;
};

/// One of the OpDef's inputs or outputs.
struct ShippedArgument {
    std::string name;
    /// One, or the members of a list. None for an optional tensor that the case leaves out.
    std::vector<ShippedTensor> tensors;
};

/// What a case describes.
enum class CaseLevel : std::uint8_t {
    /// The kernel's own tensors and attributes.
    Kernel,
    /// The same, from a unit test of the host code. It never ran the kernel, so its shapes need not agree.
    Host,
    /// The arguments of an aclnn call. The interface may cast, broadcast or reshape them before the kernel runs.
    Interface,
    /// A combination of dtypes, formats and attributes, without shapes.
    Types,
};

/// An argument of an aclnn call, for a reference that takes the interface's arguments rather than the kernel's.
struct InterfaceArgument {
    std::string name;
    /// The OpDef's input that it became, if any.
    std::string input;
    /// Null for a tensor.
    Value value;
    /// Whether the interface takes a list of tensors there.
    bool list = false;
};

/// How to compute a case's outputs with the project's own Python code.
struct ShippedReference {
    enum class Kind : std::uint8_t {
        None,
        /// A file with a `__golden__` table.
        Golden,
        /// An ATK executor, or a function of PyTorch.
        Atk,
        /// msopst's `calc_expect_func_file`.
        ExpectFunction,
    };

    Kind kind = Kind::None;
    /// It may be empty for a function of PyTorch.
    std::filesystem::path file;
    /// The function, or the name that an executor is registered under.
    std::string name;
    /// What an ATK case calls in PyTorch: torch.abs.
    std::string torch_function;
    std::vector<InterfaceArgument> arguments;
};

struct ShippedCase {
    std::string name;
    Location where;
    CaseLevel level = CaseLevel::Kernel;
    /// Only those that the case speaks of.
    std::vector<ShippedArgument> arguments;
    /// Each has the OpDef's name, and fits the attribute's type.
    std::vector<Value> attributes;
    ShippedReference reference;
    /// Why the kernel alone may not do what the case's interface does. Empty if nothing suggests that.
    std::string interface_work;
    /// Whether that is an argument that has no place in the OpDef.
    bool has_extra_arguments = false;

    const ShippedArgument* find(const std::string& argument) const {
        for (const ShippedArgument& each : arguments) {
            if (each.name == argument) return &each;
        }
        return nullptr;
    }
};

/// A case, or a whole file, that cannot be used.
struct UnusableCase {
    /// Empty for a whole file.
    std::string name;
    Location where;
    std::string reason;
    /// Whether the file is at fault, rather than ascsim or the case's fit to the kernel.
    bool damaged = false;
};

struct ShippedCases {
    /// The most trustworthy first: those with shapes and values, and those for the kernel itself.
    std::vector<ShippedCase> cases;
    /// Those written for another chip, in the same order. This chip's tiling function may still accept them.
    std::vector<ShippedCase> for_other_chips;
    std::vector<UnusableCase> unusable;
};

}  // namespace ascsim
