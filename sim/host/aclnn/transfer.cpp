#include "sim/host/aclnn/transfer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "sim/data/elements.h"
#include "sim/host/aclnn/objects.h"
#include "sim/host/operator/data_types.h"

namespace ascsim {
namespace {

/// Calls `visit(memory, position, size)` for each stretch of a view that is contiguous, in order and in bytes.
template <class Visit>
void for_each_stretch(const aclTensor& view, const Visit& visit) {
    const op::Shape& shape = view.GetViewShape();
    const op::Strides& strides = view.GetViewStrides();
    std::size_t outer = shape.GetDimNum();
    std::int64_t length = 1;
    while (outer > 0 && (shape[outer - 1] == 1 || strides.at(outer - 1) == length)) length *= shape[--outer];

    const DType type = element_type(view.GetDataType());
    const std::int64_t count = view.Numel() / length;
    const std::int64_t size = size_of(type, length).value;
    const std::int64_t first = view.GetViewOffset() + view.GetStorageOffset();
    for (std::int64_t stretch = 0; stretch < count; ++stretch) {
        std::int64_t offset = first;
        std::int64_t rest = stretch;
        for (std::size_t axis = outer; axis-- > 0; rest /= shape[axis]) offset += rest % shape[axis] * strides[axis];
        if (offset * bits_of(type) % 8 != 0 || (count > 1 && length * bits_of(type) % 8 != 0))
            throw Error(Code::Unsupported, "a view that splits the bytes of 4-bit elements is not supported");
        visit(static_cast<std::byte*>(view.GetStorageAddr()) + offset * bits_of(type) / 8, stretch * size,
              static_cast<std::size_t>(size));
    }
}

/// A value saturates in 32 or 64 bits, and then wraps into a narrower type.
std::uint64_t truncated(double value, DType type) {
    if (std::isnan(value)) return 0;
    const int bits = std::max(bits_of(type), 32);
    const bool is_unsigned = bits == bits_of(type) && !is_signed_integer(type);
    const int digits = is_unsigned ? bits : bits - 1;
    if (value >= std::ldexp(1.0, digits)) return UINT64_MAX >> (64 - digits);
    if (value >= 0) return static_cast<std::uint64_t>(value);
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::max(value, -std::ldexp(1.0, bits - 1))));
}

}  // namespace

DType element_type(op::DataType type) {
    if (simulator_type(type) != DType::None) return simulator_type(type);
    throw Error(Code::Unsupported, fmt::format("the dtype {} is not simulated", op::ToString(type).GetString()));
}

aclTensor tensor_on_host(const op::Shape& shape, op::DataType type) {
    aclTensor tensor = with_shape({}, shape);
    tensor.SetDataType(type);
    tensor.storage = std::make_shared<aclStorage>();
    tensor.storage->host = std::make_shared<std::vector<unsigned char>>(op::CalcShapeBytes(tensor.Size(), type, true));
    tensor.SetStorageAddr(tensor.storage->host->data());
    return tensor;
}

aclTensor with_shape(aclTensor tensor, const op::Shape& shape) {
    tensor.SetViewShape(shape);
    tensor.SetStorageShape(shape);
    tensor.SetOriginalShape(shape);
    return tensor;
}

std::pair<std::int64_t, std::int64_t> reach_of_view(const aclTensor& view) {
    if (view.IsEmpty()) return {0, 0};
    std::int64_t lowest = view.GetViewOffset() + view.GetStorageOffset();
    std::int64_t highest = lowest;
    for (std::size_t axis = 0; axis < view.GetViewStrides().size(); ++axis) {
        const std::int64_t span = (view.GetViewShape()[axis] - 1) * view.GetViewStrides()[axis];
        (span < 0 ? lowest : highest) += span;
    }
    return {op::CalcShapeBytes(lowest, view.GetDataType()), op::CalcShapeBytes(highest + 1, view.GetDataType(), true)};
}

void check_view(AddressSpace& memory, const aclTensor& view, const std::string& name) {
    const auto [low, high] = reach_of_view(view);
    if (view.storage->host) {
        if (low >= 0 && high <= std::ssize(*view.storage->host)) return;
        throw AclnnRefusal{.message = fmt::format("{} is larger than its values on the host", name)};
    }
    const Address base = memory.storage().address_of(view.GetStorageAddr());
    const Allocation* home = memory.covers(base) ? memory.find(base) : nullptr;
    if (home == nullptr) throw AclnnRefusal{.message = fmt::format("{} is not in allocated device memory", name)};
    if (!home->padded().contains(Range{base + Bytes(low), base + Bytes(high)}))
        throw Error(Code::GmOutOfBounds, fmt::format("{} reaches outside {}", name, home->name));
}

void transfer(AddressSpace& memory, const aclTensor& from, const aclTensor& to, TouchedBytes* touched) {
    const std::int64_t count = from.Numel();
    if (count == 0) return;
    Storage& storage = memory.storage();
    const auto range_at = [&](const std::byte* first, std::size_t size) {
        return Range{storage.address_of(first), storage.address_of(first + size)};
    };
    const std::int64_t from_size = size_of(element_type(from.GetDataType()), count).value;
    const std::int64_t to_size = size_of(element_type(to.GetDataType()), count).value;
    const std::int64_t from_width = size_of(element_type(from.GetDataType())).value;
    const std::int64_t to_width = size_of(element_type(to.GetDataType())).value;

    std::vector<std::byte> bytes(static_cast<std::size_t>(from_size));
    // By the positions of the destination's bytes. Empty if all are valid.
    std::vector<bool> uninit;
    for_each_stretch(from, [&](const std::byte* first, std::int64_t position, std::size_t size) {
        std::memcpy(bytes.data() + position, first, size);
        if (from.storage->host) return;
        const Range range = range_at(first, size);
        if (touched != nullptr && !from.IsFromWorkspace()) touched->add(AccessMode::Read, range);
        storage.for_each_uninit_run(range, [&](Range run) {
            uninit.resize(static_cast<std::size_t>(to_size));
            const std::int64_t begin = (position + (run.begin - range.begin).value) / from_width * to_width;
            const std::int64_t end = divide_up(position + (run.end - range.begin).value, from_width) * to_width;
            std::fill(uninit.begin() + begin, uninit.begin() + std::min(end, to_size), true);
        });
    });
    if (from.GetDataType() != to.GetDataType()) {
        std::vector<std::byte> result(static_cast<std::size_t>(to_size));
        op::internal::ConvertElements(bytes.data(), from.GetDataType(), result.data(), to.GetDataType(),
                                      static_cast<std::uint64_t>(count));
        bytes = std::move(result);
    }
    for_each_stretch(to, [&](std::byte* first, std::int64_t position, std::size_t size) {
        std::memcpy(first, bytes.data() + position, size);
        if (to.storage->host) return;
        if (touched != nullptr && !to.IsFromWorkspace()) touched->add(AccessMode::Write, range_at(first, size));
        storage.set_uninit(range_at(first, size), false);
        if (uninit.empty()) return;
        const auto start = uninit.begin() + position;
        const auto last = start + static_cast<std::ptrdiff_t>(size);
        for (auto begin = std::find(start, last, true); begin != last;) {
            const auto end = std::find(begin, last, false);
            storage.set_uninit(range_at(first + (begin - start), static_cast<std::size_t>(end - begin)), true);
            begin = std::find(end, last, true);
        }
    });
}

}  // namespace ascsim

void op::internal::ConvertElements(const void* from, DataType fromType, void* to, DataType toType, uint64_t count) {
    using namespace ascsim;
    if (count == 0) return;
    const DType source = element_type(fromType);
    const DType target = element_type(toType);
    const auto total = static_cast<std::int64_t>(count);
    const std::span bytes(static_cast<const std::byte*>(from), static_cast<std::size_t>(size_of(source, total).value));
    auto* const out = static_cast<std::byte*>(to);
    if (source == target) {
        std::ranges::copy(bytes, out);
        return;
    }
    if (bits_of(source) < 8 || bits_of(target) < 8) {
        throw Error(Code::Unsupported,
                    fmt::format("a cast from {} to {} is not supported", type_text(fromType), type_text(toType)));
    }
    if (IsComplexType(toType) || (IsFloatingType(toType) && !IsComplexType(fromType)))
        return converted(elements_in(source, bytes), target).read(0, total, out);

    const auto width = static_cast<std::size_t>(size_of(target).value);
    for (std::size_t at = 0; at < count; ++at) {
        const std::byte* const element = &bytes[at * (bytes.size() / count)];
        std::array<double, 2> parts{};
        to_doubles(part_of(source), element, std::span(parts).first(is_complex(source) ? 2 : 1));
        if (IsFloatingType(toType)) {
            from_doubles(target, std::span(parts).first(1), out + at * width);
            continue;
        }
        const std::uint64_t bits = target == DType::Bool ? static_cast<std::uint64_t>(parts != decltype(parts){})
                                   : IsIntegralType(fromType, true) ? integer_at(source, element)
                                                                    : truncated(parts[0], target);
        std::memcpy(out + at * width, &bits, width);
    }
}
