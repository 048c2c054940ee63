#include "sim/driver/aclnn/call_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/config/run_spec.h"
#include "sim/data/elements.h"
#include "sim/include/vendor/graph/utils/type_utils.h"

namespace ascsim {
namespace {

template <class Number>
Value plain_value(Number number, const std::string& name = {}) {
    return {.kind = Value::Kind::Scalar, .name = name, .text = fmt::format("{}", number)};
}

template <class Number>
Value list_value(std::span<const Number> numbers, std::string name) {
    Value list{.kind = Value::Kind::List, .name = std::move(name)};
    for (const Number number : numbers) list.items.push_back(plain_value(number));
    return list;
}

template <class Number>
std::span<const Number> numbers_in(const AclnnObject& array) {
    return {reinterpret_cast<const Number*>(array.bytes.data()), array.bytes.size() / sizeof(Number)};
}

/// The type of its elements, or of its first member's.
DType element_type(const AclnnObject& object) {
    if (!object.members.empty()) return object.members.front() ? element_type(*object.members.front()) : DType::None;
    return object.kind == AclnnObject::Kind::Tensor ? dtype_of(object.tensor.type) : object.dtype;
}

class CallReader {
public:
    CallReader(const AclnnInterface& interface, AddressSpace& memory, const std::filesystem::path& folder)
        : interface_(interface), memory_(memory), folder_(folder) {}

    AclnnCall read(const void* const* arguments) {
        const std::vector<AclnnParameter>& parameters = interface_.parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i) objects_.push_back(object_at(parameters[i], arguments[i]));
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (const std::optional<TensorOutline>& tensor = parameters[i].tensor) {
                call_.tensors.items.push_back(objects_[i] ? argument(*tensor, objects_[i]) : Value{});
                call_.tensors.items.back().name = call_.tensors.items.back().path = tensor->name;
            } else if (Value value = attribute(parameters[i].attribute, arguments[i], objects_[i].get());
                       !value.is_null()) {
                value.name = value.path = parameters[i].name();
                call_.attrs.items.push_back(std::move(value));
            }
        }
        return std::move(call_);
    }

private:
    static bool is_on_device(const AclnnObject& object) { return object.kind <= AclnnObject::Kind::TensorList; }

    static std::shared_ptr<AclnnObject> object_at(const AclnnParameter& parameter, const void* argument) {
        if (!parameter.object) return nullptr;
        const void* const handle = *static_cast<const void* const*>(argument);
        if (handle == nullptr) {
            if (parameter.tensor ? parameter.tensor->optional : !parameter.attribute.required) return nullptr;
            throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, fmt::format("'{}' is a null pointer", parameter.name())};
        }
        std::shared_ptr<AclnnObject> object = aclnn_object(handle, *parameter.object);
        if (!object || std::ranges::count(object->members, nullptr) > 0)
            throw AclnnRefusal{.message = fmt::format("'{}' was destroyed, or never created", parameter.name())};
        return object;
    }

    static Value attribute(const AttributeOutline& outline, const void* argument, const AclnnObject* array) {
        switch (outline.kind) {
            case AttributeType::Bool: return plain_value(*static_cast<const bool*>(argument));
            case AttributeType::Int: return plain_value(*static_cast<const std::int64_t*>(argument));
            case AttributeType::Float: return plain_value(*static_cast<const double*>(argument));
            case AttributeType::String: {
                const char* const text = *static_cast<const char* const*>(argument);
                if (text != nullptr) return {.kind = Value::Kind::Scalar, .text = escape_dollars(text), .quoted = true};
                if (!outline.required) return {};
                throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, fmt::format("'{}' is a null pointer", outline.name)};
            }
            case AttributeType::ListBool: return array ? list_value(numbers_in<bool>(*array), "") : Value{};
            case AttributeType::ListFloat: return array ? list_value(numbers_in<float>(*array), "") : Value{};
            default: return array ? list_value(numbers_in<std::int64_t>(*array), "") : Value{};
        }
    }

    bool device_tensors_fit(std::size_t combination) const {
        for (std::size_t i = 0; i < objects_.size(); ++i) {
            const std::optional<TensorOutline>& tensor = interface_.parameters[i].tensor;
            if (!tensor || !objects_[i] || !is_on_device(*objects_[i])) continue;
            const std::vector<DType>& allowed = tensor->dtypes[combination];
            const DType type = element_type(*objects_[i]);
            if (type != DType::None &&
                std::ranges::count(allowed, type) + std::ranges::count(allowed, DType::None) == 0)
                return false;
        }
        return true;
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

    /// Equal bytes get the same file, so that equal calls give equal runs.
    Value file_with(std::span<const std::byte> bytes) const {
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        const std::filesystem::path file = folder_ / hash_of(text);
        if (!exists(file)) write_atomically(file, text);
        return plain_value(escape_dollars(file), "file");
    }

    static Value tensor_value(DType type, const std::vector<std::int64_t>& shape, Value contents) {
        return {.kind = Value::Kind::Map,
                .items = {plain_value(run_file_name(type), "dtype"), list_value(std::span(shape), "shape"),
                          std::move(contents)}};
    }

    Value host_tensor(const TensorOutline& outline, const AclnnObject& object) const {
        const DType type = type_on_device(
            outline, object.members.empty() && object.dtype == DType::None ? outline.dtype : element_type(object));
        std::vector<std::byte> bytes;
        const auto add = [&](const AclnnObject& part) {
            const std::int64_t count = std::ssize(part.bytes) / size_of(part.dtype).value;
            const std::size_t start = bytes.size();
            bytes.resize(start + static_cast<std::size_t>(size_of(type, count).value));
            converted(elements_in(part.dtype, part.bytes), type).read(0, count, bytes.data() + start);
        };
        if (!object.bytes.empty()) add(object);
        for (const auto& member : object.members) add(*member);
        return tensor_value(type, {std::ssize(bytes) / size_of(type).value}, file_with(bytes));
    }

    Value device_tensor(const TensorOutline& outline, const std::string& name,
                        const std::shared_ptr<AclnnObject>& object) {
        const AclnnTensor& tensor = object->tensor;
        const DType type = dtype_of(tensor.type);
        if (type == DType::None) {
            throw Error(Code::Unsupported,
                        fmt::format("'{}' has the dtype {}, which is not simulated", name,
                                    ge::TypeUtils::DataTypeToSerialString(static_cast<ge::DataType>(tensor.type))));
        }
        if (!tensor.is_contiguous() && !outline.takes_views) {
            throw AclnnRefusal{
                .message = fmt::format("'{}' is not contiguous, and the OpDef has no AutoContiguous for it", name)};
        }
        const std::string format = ge::GetFormatName(static_cast<ge::Format>(tensor.format));
        // In a blocked format the kernel sees the blocks.
        const bool is_blocked = format.starts_with("FRACTAL") || format.find("C0") != std::string::npos;
        const bool has_blocks = is_blocked && tensor.storage_shape.size() > tensor.shape.size();

        Value contents = plain_value("zeros", "init");
        const Address begin = memory_.storage().address_of(tensor.data) + size_of(type, tensor.offset);
        const Range bytes{begin, begin + size_of(type, tensor.elements())};
        const Allocation* home = memory_.covers(begin) ? memory_.find(begin) : nullptr;
        if (outline.read_by_host && tensor.is_contiguous() && home != nullptr && home->range.contains(bytes))
            contents = file_with({memory_.storage().at(begin), static_cast<std::size_t>(bytes.size().value)});
        Value value = tensor_value(type, has_blocks ? tensor.storage_shape : tensor.shape, contents);
        if (outline.output) value.items.push_back(plain_value(true, "output"));
        if (std::ranges::count(outline.formats, format) > 0) value.items.push_back(plain_value(format, "format"));
        call_.placed[name] = object;
        return value;
    }

    Value argument(const TensorOutline& outline, const std::shared_ptr<AclnnObject>& object) {
        if (!is_on_device(*object)) return host_tensor(outline, *object);
        if (!outline.list) return device_tensor(outline, outline.name, object);
        Value list{.kind = Value::Kind::List};
        for (const auto& member : object->members)
            list.items.push_back(
                device_tensor(outline, fmt::format("{}[{}]", outline.name, list.items.size()), member));
        return list;
    }

    const AclnnInterface& interface_;
    AddressSpace& memory_;
    const std::filesystem::path& folder_;
    /// For each parameter. Null if it is absent, or no object.
    std::vector<std::shared_ptr<AclnnObject>> objects_;
    AclnnCall call_{{.kind = Value::Kind::Map, .name = "attrs"}, {.kind = Value::Kind::Map, .name = "tensors"}};
};

}  // namespace

AclnnCall describe_call(const AclnnInterface& interface, const void* const* arguments, AddressSpace& memory,
                        const std::filesystem::path& folder) {
    return CallReader(interface, memory, folder).read(arguments);
}

}  // namespace ascsim
