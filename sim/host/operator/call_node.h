// A call of an operator in the form that its host code reads: tensors, their values on demand, and attributes.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "sim/host/operator/operator_call.h"

struct gert::Tensor::Contents {
    const ascsim::TensorSpec* tensor;
    std::uint64_t seed;
    std::vector<std::byte> bytes;
};

namespace ascsim {

class CallNode {
public:
    /// Throws `invalid-input` for an attribute that is unknown, missing or of the wrong type.
    /// Inference sees every output, since a graph has even the optional ones that a call leaves out.
    CallNode(const RunSpec& run, const Operator& op, const OperatorCall& call, bool for_inference = false);
    CallNode(const CallNode&) = delete;
    CallNode& operator=(const CallNode&) = delete;

    const gert::ComputeNodeInfo& info() const { return info_; }

private:
    struct Group {
        std::vector<gert::Tensor> tensors;
        std::vector<gert::AnchorInstanceInfo> parameters;

        ascsim_host::TensorGroup view() const {
            return {tensors.data(), tensors.size(), parameters.data(), parameters.size()};
        }
    };

    void add_tensors(const CallArgument& argument, const RunSpec& run, bool for_inference);
    void add_attributes(const RunSpec& run, const Operator& op);
    const void* store_attribute(AttributeType type, const Value& value);
    gert::ContinuousVector store_list(DType type, const std::vector<Value>& items);

    Group inputs_;
    Group outputs_;
    std::deque<gert::Tensor::Contents> contents_;
    std::vector<const void*> attributes_;
    // What the attributes point to.
    std::deque<std::vector<std::byte>> numbers_;
    std::deque<ascsim_host::RealAttribute> reals_;
    std::deque<std::string> texts_;
    std::deque<std::vector<gert::ContinuousVector>> lists_;
    std::deque<gert::ContinuousVectorVector> tables_;
    gert::ComputeNodeInfo info_;
};

}  // namespace ascsim
