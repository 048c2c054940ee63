// What an operator's host code has declared through OpDef and IMPL_OP_OPTILING. It exists only in the forked process
// that has loaded that code.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/value.h"
#include "sim/host/operator/process/host_reply.h"
#include "sim/include/vendor/register/op_def_registry.h"

namespace ascsim {

/// The types, or the formats, that a parameter takes.
template <class T>
struct Choices {
    std::vector<T> values;
    /// Any of the values goes with any of the operator's combinations. Otherwise there is one value for each.
    bool free = false;
    /// The input that it is the same as, if there are no values.
    std::string follows;

    bool given() const { return !values.empty() || !follows.empty(); }
    /// Empty if anything goes.
    std::vector<T> in_combination(std::size_t combination) const {
        if (free || values.empty()) return values;
        return {values[std::min(combination, values.size() - 1)]};
    }
};

struct ParameterDef {
    std::string name;
    bool output = false;
    std::optional<ops::Option> kind;
    Choices<ge::DataType> types;
    Choices<ge::Format> formats;
    /// The input whose shape it has, if the OpDef says so.
    std::string shape_follows;
    /// What the framework fills an output with before the launch: one value, or one for each combination.
    std::vector<long double> presets;
    /// The kernel reports this output's shape, through a further pointer.
    bool shaped_by_kernel = false;
    bool read_by_host = false;
    Passing passing = Passing::Tensor;
    bool takes_views = false;
    std::uint32_t version = 0;

    bool optional() const { return kind == ops::OPTIONAL; }
    bool list() const { return kind == ops::DYNAMIC; }
};

struct AttributeDef {
    std::string name;
    bool required = true;
    AttributeType type = AttributeType::Int;
    std::optional<Value> fallback;
    /// Added by PrivateAttr, and so no part of the operator's interface.
    bool is_private = false;
    std::uint32_t version = 0;
};

struct ChipConfig {
    std::deque<ParameterDef> parameters;
    std::map<std::string, std::string> settings;
};

struct Implementation {
    gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
    std::size_t tiling_capacity = 0;
    gert::OpImplRegisterV2::TilingParseFunc parse = nullptr;
    void* (*create_compile_info)() = nullptr;
    gert::OpImplRegisterV2::InferShapeKernelFunc infer_shape = nullptr;
    gert::OpImplRegisterV2::InferDataTypeKernelFunc infer_type = nullptr;
    std::vector<AttributeDef> private_attributes;
    /// The positions of the inputs whose values host code reads.
    std::vector<std::int32_t> value_inputs;
};

struct OperatorDef {
    std::string type;
    /// Of its OP_ADD.
    Location where;
    std::deque<ParameterDef> parameters;
    std::deque<AttributeDef> attributes;
    /// By the chip family's name.
    std::map<std::string, ChipConfig> configs;
};

/// An operator as it is on one family of chips.
struct Operator {
    std::string type;
    Location where;
    /// Inputs, then outputs, which is the order of the entry's parameters.
    std::vector<ParameterDef> parameters;
    std::vector<AttributeDef> attributes;
    Implementation implementation;
    /// The kernel's file without its extension, and its entry, if the OpDef names them. They default to the type.
    std::string kernel_file;
    std::string entry;
    std::vector<std::string> socs;

    /// How many combinations of types and formats the OpDef lists. At least one.
    std::size_t combinations() const;
};

/// Runs the constructors of the OpDefs that the loaded code has added.
void define_operators();

/// After define_operators().
std::vector<Operator> operators_on(const std::string& soc);

}  // namespace ascsim
