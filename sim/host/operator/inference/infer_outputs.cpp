#include "sim/host/operator/inference/infer_outputs.h"

#include <algorithm>

#include "sim/host/operator/data_types.h"

namespace ascsim {
namespace {

class OutputInference {
public:
    OutputInference(const RunSpec& run, const OperatorCall& call, const HostCaller& caller)
        : call_(call), caller_(caller), code_(caller.op.implementation), node_(run, caller.op, call, true) {
        for (const CallArgument& argument : call.arguments) {
            if (!argument.parameter->output) continue;
            if (argument.given == nullptr) {
                outputs_.push_back({&argument});
                continue;
            }
            for (const TensorSpec& tensor : argument.given->tensors) outputs_.push_back({&argument, &tensor});
        }
        for (std::size_t i = 0; i < outputs_.size(); ++i)
            types_.push_back(node_.info().GetOutputTdInfo(i)->GetDataType());
        shapes_.resize(outputs_.size());
    }

    HostReply run() {
        if (code_.infer_shape != nullptr) {
            auto failure =
                caller_(code_.infer_shape, gert::InferShapeContext(node_.info(), shapes_.data()), "shape inference");
            if (failure) return *failure;
        }
        if (code_.infer_type != nullptr && call_.types_ambiguous) {
            std::vector<ge::DataType> types = types_;
            auto failure =
                caller_(code_.infer_type, gert::InferDataTypeContext(node_.info(), types.data()), "type inference");
            if (failure) return *failure;
            if (is_listed(types)) types_ = types;
        }
        HostReply reply;
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const TensorSpec* tensor = outputs_[i].tensor;
            if (tensor == nullptr) continue;
            reply.inferred.push_back({tensor->name, simulator_type(types_[i]), shape_at(i)});
            if (tensor->shape_is_open && code_.infer_shape == nullptr) reply.wish = HostWish::GraphSources;
        }
        if (call_.types_ambiguous && code_.infer_type == nullptr) reply.wish = HostWish::GraphSources;
        return reply;
    }

private:
    struct Output {
        const CallArgument* argument;
        /// Null if the call leaves it out.
        const TensorSpec* tensor = nullptr;
    };

    /// Many functions copy the first input's type whatever the OpDef says, and only the OpDef's types have a kernel.
    bool is_listed(const std::vector<ge::DataType>& types) const {
        const auto allows = [&](std::size_t combination, const CallArgument& argument, ge::DataType type) {
            const std::vector<ge::DataType> allowed = types_in(caller_.op, *argument.parameter, combination);
            return argument.given == nullptr || allowed.empty() || std::ranges::count(allowed, type) != 0;
        };
        for (std::size_t combination = 0; combination < caller_.op.combinations(); ++combination) {
            bool fits = std::ranges::all_of(call_.arguments, [&](const CallArgument& each) {
                return each.parameter->output || allows(combination, each, each.type);
            });
            for (std::size_t i = 0; i < outputs_.size(); ++i) {
                const bool stated = outputs_[i].tensor == nullptr || outputs_[i].tensor->dtype != DType::None;
                fits = fits && allows(combination, *outputs_[i].argument, stated ? types_[i] : types[i]);
            }
            if (fits) return true;
        }
        return false;
    }

    std::optional<std::vector<std::int64_t>> shape_at(std::size_t position) const {
        if (shapes_[position].asked) {
            const gert::Shape& shape = shapes_[position].shape;
            std::vector<std::int64_t> extents(std::min(shape.GetDimNum(), gert::Shape::kMaxDimNum));
            for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = shape.GetDim(axis);
            return extents;
        }
        const Output& output = outputs_[position];
        const auto member = static_cast<std::size_t>(output.tensor - output.argument->given->tensors.data());
        for (const CallArgument& input : call_.arguments) {
            if (input.parameter->name == output.argument->parameter->shape_follows && input.given != nullptr &&
                member < input.given->tensors.size())
                return input.given->tensors[member].shape;
        }
        return std::nullopt;
    }

    const OperatorCall& call_;
    const HostCaller& caller_;
    const Implementation& code_;
    CallNode node_;
    /// By plain index, as are the next two.
    std::vector<Output> outputs_;
    std::vector<ge::DataType> types_;
    std::vector<ascsim_host::InferredShape> shapes_;
};

}  // namespace

HostReply infer_outputs(const RunSpec& run, const OperatorCall& call, const HostCaller& caller) {
    return OutputInference(run, call, caller).run();
}

}  // namespace ascsim
