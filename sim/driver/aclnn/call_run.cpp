#include "sim/driver/aclnn/call_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/config/run_spec.h"
#include "sim/data/elements.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/host/operator/data_types.h"
#include "sim/include/ascsim/host/opdev/executor.h"
#include "sim/include/vendor/opdev/tensor_view_utils.h"

namespace ascsim {
namespace {

template <class Number>
Value plain_value(Number number, const std::string& name = {}) {
    return {.kind = Value::Kind::Scalar, .name = name, .text = fmt::format("{}", number)};
}

template <class Number>
Value list_value(const Number* numbers, std::size_t count, std::string name = {}) {
    Value list{.kind = Value::Kind::List, .name = std::move(name)};
    for (const Number number : std::span(numbers, count)) list.items.push_back(plain_value(number));
    return list;
}

template <class Number>
Value array_value(const aclArray<Number>* array) {
    return array == nullptr ? Value{} : list_value(array->GetData(), array->Size());
}

Value shape_value(const op::Shape& shape, std::string name) {
    return list_value(op::ToShapeVector(shape).data(), shape.GetDimNum(), std::move(name));
}

Value string_value(const std::string& text) {
    return {.kind = Value::Kind::Scalar, .text = escape_dollars(text), .quoted = true};
}

void add_attribute(AclnnCall& call, const std::string& name, Value value) {
    if (value.is_null()) return;
    value.name = value.path = name;
    call.attrs.items.push_back(std::move(value));
}

/// Equal bytes get the same file, so that equal calls give equal runs.
Value file_with(const void* bytes, Bytes size, const std::filesystem::path& folder) {
    const std::string_view text(static_cast<const char*>(bytes), static_cast<std::size_t>(size.value));
    const std::filesystem::path file = folder / hash_of(text);
    if (!exists(file)) write_atomically(file, text);
    return plain_value(escape_dollars(file), "file");
}

Value tensor_value(const TensorOutline& outline, const std::string& name, const aclTensor& tensor, AddressSpace& memory,
                   const std::filesystem::path& folder) {
    const DType type = element_type(tensor.GetDataType());
    const Bytes size = size_of(type, tensor.Numel());
    const Address begin = memory.storage().address_of(tensor.GetData());
    const Allocation* home = memory.covers(begin) ? memory.find(begin) : nullptr;
    if (tensor.storage->host) {
        if (outline.output) throw AclnnRefusal{.message = fmt::format("the output '{}' is on the host", name)};
        check_view(memory, tensor, fmt::format("'{}'", name));
    }
    const bool is_read = tensor.storage->host || (outline.read_by_host && op::IsContiguous(&tensor) &&
                                                  home != nullptr && home->range.contains(Range{begin, begin + size}));
    Value value{.kind = Value::Kind::Map,
                .items = {plain_value(run_file_name(type), "dtype"), shape_value(tensor.GetViewShape(), "shape"),
                          is_read && size > Bytes(0) ? file_with(tensor.GetData(), size, folder)
                                                     : plain_value("zeros", "init")}};
    if (outline.output) value.items.push_back(plain_value(true, "output"));
    const std::string format = op::ToString(tensor.GetStorageFormat()).GetString();
    const std::string origin = op::ToString(tensor.GetOriginalFormat()).GetString();
    if (std::ranges::count(outline.formats, format) > 0) {
        value.items.push_back(plain_value(format, "format"));
        if (origin != format) value.items.push_back(plain_value(origin, "origin_format"));
    }
    if (tensor.GetOriginalShape() != tensor.GetViewShape())
        value.items.push_back(shape_value(tensor.GetOriginalShape(), "origin_shape"));
    return value;
}

/// Reads the arguments of a generated interface.
class CallReader {
public:
    CallReader(const AclnnInterface& interface, const void* const* arguments) {
        for (const AclnnParameter& parameter : interface.parameters) {
            if (parameter.tensor) call_.operands.push_back({*parameter.tensor});
        }
        // Device tensors come first, since their dtypes decide those of the host's values.
        for (const bool on_device : {true, false}) {
            auto operand = call_.operands.begin();
            for (const AclnnParameter& parameter : interface.parameters) {
                parameter_ = &parameter;
                argument_ = arguments[&parameter - interface.parameters.data()];
                if (!parameter.tensor) {
                    if (on_device) add_attribute(call_, parameter.name(), attribute());
                    continue;
                }
                if (on_device && parameter.object <= AclnnKind::TensorList) read_tensors(*operand);
                if (!on_device && parameter.object > AclnnKind::TensorList) read_host_values(*operand);
                ++operand;
            }
        }
    }

    AclnnCall call() && { return std::move(call_); }

private:
    template <class Object>
    std::shared_ptr<Object> living(const Object* handle) const {
        if (std::shared_ptr<Object> object = aclnn_object(handle)) return object;
        throw AclnnRefusal{.message = fmt::format("'{}' was destroyed or never created", parameter_->name())};
    }

    /// Null if it is optional and absent.
    template <class Object>
    const Object* pointer() const {
        const Object* const handle = *static_cast<const Object* const*>(argument_);
        if (handle != nullptr || (parameter_->tensor ? parameter_->tensor->optional : !parameter_->attribute.required))
            return handle;
        throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, fmt::format("'{}' is a null pointer", parameter_->name())};
    }

    template <class Object>
    const Object* object() const {
        return pointer<Object>() == nullptr ? nullptr : living(pointer<Object>()).get();
    }

    template <class Member, class List>
    std::vector<std::shared_ptr<Member>> members(bool is_list) const {
        if (!is_list) return {living(object<Member>())};
        std::vector<std::shared_ptr<Member>> all;
        for (std::uint64_t i = 0; i < object<List>()->Size(); ++i) all.push_back(living<Member>((*object<List>())[i]));
        return all;
    }

    Value attribute() const {
        switch (parameter_->attribute.kind) {
            case AttributeType::Bool: return plain_value(*static_cast<const bool*>(argument_));
            case AttributeType::Int: return plain_value(*static_cast<const std::int64_t*>(argument_));
            case AttributeType::Float: return plain_value(*static_cast<const double*>(argument_));
            case AttributeType::String: return pointer<char>() == nullptr ? Value{} : string_value(pointer<char>());
            case AttributeType::ListBool: return array_value(object<aclBoolArray>());
            case AttributeType::ListFloat: return array_value(object<aclFloatArray>());
            default: return array_value(object<aclIntArray>());
        }
    }

    void read_tensors(AclnnOperand& operand) const {
        if (pointer<void>() == nullptr) return;
        operand.originals = members<aclTensor, aclTensorList>(parameter_->object == AclnnKind::TensorList);
        operand.tensors.emplace();
        for (const std::shared_ptr<aclTensor>& given : operand.originals) {
            if (!op::IsContiguous(given.get()) && !operand.outline.takes_views) {
                throw AclnnRefusal{.message =
                                       fmt::format("'{}' is not contiguous, and the OpDef has no AutoContiguous for it",
                                                   AclnnCall::name_of(operand, operand.tensors->size()))};
            }
            aclTensor& seen = *operand.tensors->emplace_back(std::make_shared<aclTensor>(*given));
            seen.SetOriginalShape(given->GetViewShape());
            // In a blocked format the kernel sees the blocks.
            if (op::IsPrivateFormat(given->GetStorageFormat()) &&
                given->GetStorageShape().GetDimNum() > given->GetViewShape().GetDimNum())
                seen.SetViewShape(given->GetStorageShape());
        }
    }

    bool device_tensors_fit(std::size_t combination) const {
        return std::ranges::all_of(call_.operands, [&](const AclnnOperand& operand) {
            if (operand.originals.empty()) return true;
            const std::vector<DType>& allowed = operand.outline.dtypes[combination];
            const DType type = simulator_type(operand.originals.front()->GetDataType());
            return std::ranges::count(allowed, type) + std::ranges::count(allowed, DType::None) > 0;
        });
    }

    /// What the host gives is converted, unless its own type goes with the device tensors' types.
    DType type_on_device(const TensorOutline& outline, DType given) const {
        std::vector<DType> allowed;
        for (std::size_t combination = 0; combination < outline.dtypes.size(); ++combination) {
            if (device_tensors_fit(combination))
                std::ranges::copy(outline.dtypes[combination], std::back_inserter(allowed));
        }
        const bool stays = allowed.empty() || allowed.front() == DType::None || std::ranges::count(allowed, given) > 0;
        return stays ? given : allowed.front();
    }

    template <class Array>
    std::vector<aclScalar> scalars_in(op::DataType type) const {
        std::vector<aclScalar> scalars;
        for (std::uint64_t i = 0; i < object<Array>()->Size(); ++i) scalars.emplace_back(&(*object<Array>())[i], type);
        return scalars;
    }

    std::vector<aclScalar> host_values() const {
        if (parameter_->object == AclnnKind::IntArray) return scalars_in<aclIntArray>(ge::DT_INT64);
        if (parameter_->object == AclnnKind::FloatArray) return scalars_in<aclFloatArray>(ge::DT_FLOAT);
        if (parameter_->object == AclnnKind::BoolArray) return scalars_in<aclBoolArray>(ge::DT_BOOL);
        std::vector<aclScalar> scalars;
        for (const auto& each : members<aclScalar, aclScalarList>(parameter_->object == AclnnKind::ScalarList))
            scalars.push_back(*each);
        return scalars;
    }

    void read_host_values(AclnnOperand& operand) const {
        if (pointer<void>() == nullptr) return;
        const std::vector<aclScalar> values = host_values();
        const DType given = values.empty() ? operand.outline.dtype : element_type(values.front().GetDataType());
        const op::DataType type = framework_type(type_on_device(operand.outline, given));
        const auto tensor = std::make_shared<aclTensor>(tensor_on_host({std::ssize(values)}, type));
        auto* out = static_cast<char*>(tensor->GetData());
        for (const aclScalar& value : values) {
            op::internal::ConvertElements(value.GetData(), value.GetDataType(), out, type, 1);
            out += op::CalcShapeBytes(1, type);
        }
        operand.outline.list = false;
        operand.tensors = {{tensor}};
    }

    AclnnCall call_{.counts_absent = true};
    const AclnnParameter* parameter_ = nullptr;
    const void* argument_ = nullptr;
};

/// A kernel gets the address of a view's first element, and its storage shape.
AclnnOperand listed_operand(const TensorOutline& outline, const std::vector<op::OpArg>& args, std::size_t position) {
    AclnnOperand operand{outline};
    if (position >= args.size()) return operand;
    const op::OpArg& arg = args[position];
    if (arg.kind != op::OpArg::Kind::Tensor && arg.kind != op::OpArg::Kind::Tensors)
        throw AclnnRefusal{.message = fmt::format("the argument for '{}' is not a tensor", outline.name)};
    if (arg.object == nullptr) return operand;

    std::vector<const aclTensor*> given{static_cast<const aclTensor*>(arg.object)};
    if (arg.kind == op::OpArg::Kind::Tensors) {
        const auto& list = *static_cast<const aclTensorList*>(arg.object);
        given.assign(list.GetData(), list.GetData() + list.Size());
        std::erase(given, nullptr);
    }
    if (!outline.list && given.size() != 1) {
        if (given.empty()) return operand;
        throw AclnnRefusal{.message = fmt::format("'{}' is one tensor, but is given a list", outline.name)};
    }
    operand.tensors.emplace();
    for (const aclTensor* handle : given) {
        const std::shared_ptr<aclTensor> tensor = operand.originals.emplace_back(aclnn_object(handle));
        if (!tensor) throw AclnnRefusal{.message = fmt::format("'{}' was destroyed or never created", outline.name)};
        aclTensor& seen = *operand.tensors->emplace_back(std::make_shared<aclTensor>(*tensor));
        // A program may leave out the storage shape.
        if (tensor->GetStorageShape().IsScalar() && tensor->Numel() != 1)
            seen = with_shape(seen, tensor->GetViewShape());
        seen.SetViewShape(seen.GetStorageShape());
    }
    return operand;
}

Value listed_attribute(const op::OpArg& arg, std::optional<AttributeType> wanted) {
    using Kind = op::OpArg::Kind;
    switch (arg.kind) {
        case Kind::Integer:
            return wanted == AttributeType::Bool ? plain_value(arg.integer != 0) : plain_value(arg.integer);
        // The point keeps it a float where no OpDef gives its type.
        case Kind::Real: return plain_value(fmt::format(fmt::runtime(wanted ? "{}" : "{:#}"), arg.real));
        case Kind::Text: return string_value(arg.text);
        case Kind::Integers: return array_value(static_cast<const aclIntArray*>(arg.object));
        case Kind::Reals: return array_value(static_cast<const aclFloatArray*>(arg.object));
        case Kind::Bools: return array_value(static_cast<const aclBoolArray*>(arg.object));
        default: break;
    }
    if (arg.object != nullptr) throw Error(Code::Unsupported, "a tensor as an attribute is not supported");
    return {};
}

bool same_views(const AclnnOperand& a, const AclnnOperand& b) {
    const auto same = [](const auto& x, const auto& y) {
        return x->storage == y->storage && x->GetViewOffset() == y->GetViewOffset() &&
               x->GetViewShape() == y->GetViewShape();
    };
    return a.tensors && b.tensors ? std::ranges::equal(*a.tensors, *b.tensors, same) : !a.tensors && !b.tensors;
}

}  // namespace

std::string AclnnCall::name_of(const AclnnOperand& operand, std::size_t member) {
    return operand.outline.list ? fmt::format("{}[{}]", operand.outline.name, member) : operand.outline.name;
}

Value AclnnCall::tensors(AddressSpace& memory, const std::filesystem::path& folder, bool for_inference) const {
    Value all{.kind = Value::Kind::Map, .name = "tensors"};
    for (const AclnnOperand& operand : operands) {
        Value list{.kind = Value::Kind::List};
        for (const std::shared_ptr<aclTensor>& tensor : operand.tensors.value_or(TensorHandles{})) {
            list.items.push_back(
                tensor_value(operand.outline, name_of(operand, list.items.size()), *tensor, memory, folder));
            if (!for_inference || operand.outline.input) continue;
            for (const char* key : {"shape", "origin_shape", "init", "file"}) list.items.back().erase(key);
        }
        all.items.push_back(!operand.tensors ? Value{} : operand.outline.list ? list : list.items.front());
        all.items.back().name = all.items.back().path = operand.outline.name;
    }
    return all;
}

AclnnCall describe_call(const AclnnInterface& interface, const void* const* arguments) {
    return CallReader(interface, arguments).call();
}

AclnnCall describe_launch(const OperatorOutline& op, const std::vector<std::string>& outputs,
                          const op::OpArgContext& args) {
    if (args.ContainsOpArgType(op::OP_WORKSPACE_ARG)) throw Error(Code::Unsupported, "OP_WORKSPACE is not supported");
    AclnnCall call;
    for (TensorOutline outline : op.tensors) {
        outline.output = false;
        if (outline.input)
            call.operands.push_back(listed_operand(outline, args.lists[op::OP_INPUT_ARG].args, call.operands.size()));
    }
    const std::size_t inputs = call.operands.size();
    for (const std::string& name : outputs) {
        TensorOutline outline = *std::ranges::find(op.tensors, name, &TensorOutline::name);
        outline.input = false;
        call.operands.push_back(
            listed_operand(outline, args.lists[op::OP_OUTPUT_ARG].args, call.operands.size() - inputs));
    }
    for (const auto& [role, declared] : {std::pair{op::OP_INPUT_ARG, inputs}, {op::OP_OUTPUT_ARG, outputs.size()}}) {
        for (std::size_t extra = declared; extra < args.lists[role].args.size(); ++extra) {
            if (args.lists[role].args[extra].object == nullptr) continue;
            throw AclnnRefusal{
                ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                fmt::format("it has more tensors than the OpDef's {} inputs and {} outputs", inputs, outputs.size())};
        }
    }

    // An output with an input's name is that input. If any has memory of its own, all go by their positions.
    const auto input_of = [&](const AclnnOperand& output) {
        return std::ranges::find(call.operands, output.outline.name,
                                 [](const auto& each) { return each.outline.name; });
    };
    const bool in_place =
        std::ranges::all_of(call.operands, [&](const auto& each) { return same_views(*input_of(each), each); });
    for (std::size_t at = call.operands.size(); at-- > inputs;) {
        const auto output = call.operands.begin() + static_cast<std::ptrdiff_t>(at);
        const auto input = input_of(*output);
        if (input == output) continue;
        if (in_place) {
            input->outline.output = true;
            call.operands.erase(output);
        } else {
            output->outline.name += "_result";
        }
    }

    const std::vector<op::OpArg>& attrs = args.lists[op::OP_ATTR_ARG].args;
    // Attributes that the OpDef does not declare go by their positions.
    if (op.attributes.empty() && !attrs.empty()) call.attrs.kind = Value::Kind::List;
    for (std::size_t at = 0; at < attrs.size(); ++at) {
        if (op.attributes.empty()) call.attrs.items.push_back(listed_attribute(attrs[at], std::nullopt));
        if (at < op.attributes.size())
            add_attribute(call, op.attributes[at].name, listed_attribute(attrs[at], op.attributes[at].kind));
    }
    return call;
}

}  // namespace ascsim
