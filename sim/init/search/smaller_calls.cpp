#include "sim/init/search/smaller_calls.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <tuple>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::int64_t kExtentUnit = 16;

/// Whether an attribute has this value, as a number of heads or a block's size does.
bool is_attribute(const CallSpace& space, const GuessedCall& call, std::int64_t extent) {
    for (std::size_t i = 0; i < call.attributes.size(); ++i) {
        if (space.outline().attributes[i].kind == AttributeType::Int &&
            integers_in(space.attribute(call, i)) == Extents{extent})
            return true;
    }
    return false;
}

/// A matrix in FRACTAL_NZ has four axes: blocks of columns, blocks of rows, and a block's rows and columns.
bool is_in_blocks(const CallSpace& space, const GuessedCall& call, std::size_t argument, const GuessedTensor& tensor) {
    return tensor.shape.size() >= 4 &&
           (tensor.format.empty() ? space.outline().tensors[argument].formats[space.combination_of(call)]
                                  : tensor.format)
               .starts_with("FRACTAL_NZ");
}

Extents unblocked(Extents shape) {
    const auto blocks = shape.end() - 4;
    std::tie(blocks[0], blocks[1]) = std::pair{blocks[1] * blocks[2], blocks[0] * blocks[3]};
    shape.resize(shape.size() - 2);
    return shape;
}

Extents with_extent(Extents shape, bool in_blocks, std::int64_t from, std::int64_t to) {
    const auto blocks = shape.end() - (in_blocks ? 4 : 0);
    std::replace(shape.begin(), blocks, from, to);
    if (in_blocks && blocks[0] * blocks[3] == from) blocks[0] = (to + blocks[3] - 1) / blocks[3];
    if (in_blocks && blocks[1] * blocks[2] == from) blocks[1] = (to + blocks[2] - 1) / blocks[2];
    return shape;
}

std::vector<std::int64_t> extents_to_halve(const CallSpace& space, const GuessedCall& call, bool only_free) {
    std::set<std::pair<std::int64_t, std::int64_t>, std::greater<>> weighted;
    const double large = call.elements() / 8;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const std::vector<GuessedTensor>& members = call.arguments[i].tensors;
        for (const GuessedTensor& tensor : members) {
            if (static_cast<double>(count_of(tensor.shape)) * static_cast<double>(members.size()) < large) continue;
            const bool in_blocks = is_in_blocks(space, call, i, tensor);
            const Extents shape = in_blocks ? unblocked(tensor.shape) : tensor.shape;
            // The last axis tends to have rules of its own, so it counts for less.
            const std::size_t ruled_axes = in_blocks ? 2 : 1;
            for (std::size_t axis = 0; axis < shape.size(); ++axis) {
                const bool is_ruled = axis + ruled_axes >= shape.size() || is_attribute(space, call, shape[axis]);
                if (!is_ruled || !only_free) weighted.emplace(shape[axis] / (is_ruled ? kExtentUnit : 1), shape[axis]);
            }
        }
    }
    std::vector<std::int64_t> extents;
    for (const auto& [weight, extent] : weighted) {
        if (weight > 2 && std::ranges::count(extents, extent) == 0) extents.push_back(extent);
    }
    return extents;
}

void scale_values(GuessedTensor& tensor, TensorRole role, std::int64_t from, std::int64_t to) {
    if (role < TensorRole::Index) {
        std::ranges::replace(tensor.values, std::to_string(from), std::to_string(to));
        return;
    }
    tensor.range.clear();
    Extents values = integers_in(join(tensor.values));
    if (values.empty() || values.size() != tensor.values.size()) return;
    const std::int64_t most = std::ranges::max(values);
    const bool is_index = role <= TensorRole::Permutation;
    const bool divides_rows = role >= TensorRole::Offsets && role <= TensorRole::Lengths && most <= from;
    if (divides_rows && most == from) {
        for (std::int64_t& value : values) value = value > 0 ? std::max<std::int64_t>(value * to / from, 1) : value;
    } else if (divides_rows && std::ranges::min(values) >= 0 && std::reduce(values.begin(), values.end()) == from) {
        std::partial_sum(values.begin(), values.end(), values.begin());
        for (std::int64_t& end : values) end = end * to / from;
        std::adjacent_difference(values.begin(), values.end(), values.begin());
    } else if (is_index && most >= to && most < from) {
        values.clear();
    } else {
        std::ranges::replace(values, from, to);
    }
    tensor.values = as_texts(values);
}

bool has_extent(const GuessedCall& call, std::int64_t extent) {
    return std::ranges::any_of(call.arguments, [&](const GuessedArgument& each) {
        return !each.tensors.empty() && std::ranges::count(each.tensors.front().shape, extent) != 0;
    });
}

GuessedCall with_halved(const CallSpace& space, GuessedCall call, std::int64_t from) {
    std::int64_t to = from > 4 * kExtentUnit ? from / 2 / kExtentUnit * kExtentUnit : from / 2;
    // Two extents that became equal would shrink together in the steps to come.
    while (call.elements() > kLargeCall && to % (4 * kExtentUnit) == 0 && to > 0 && has_extent(call, to)) to /= 2;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        for (GuessedTensor& tensor : call.arguments[i].tensors) {
            const Extents shape = with_extent(tensor.shape, is_in_blocks(space, call, i, tensor), from, to);
            scale_values(tensor, space.role(i, tensor.dtype), from, to);
            tensor.reshape(shape);
        }
    }
    for (std::size_t i = 0; i < call.attributes.size(); ++i) {
        if (space.outline().attributes[i].kind != AttributeType::ListInt || call.attributes[i].empty()) continue;
        Extents integers = integers_in(call.attributes[i]);
        if (from > kExtentUnit) std::ranges::replace(integers, from, to);
        call.attributes[i] = yaml_list(integers);
    }
    call.exact = false;
    return call;
}

}  // namespace

std::vector<GuessedCall> smaller_calls(const CallSpace& space, const GuessedCall& call) {
    std::vector<GuessedCall> calls;
    for (const std::int64_t extent : extents_to_halve(space, call, call.elements() <= kHugeCall))
        calls.push_back(with_halved(space, call, extent));
    return calls;
}

GuessedCall with_fewer_rows(const CallSpace& space, GuessedCall call) {
    constexpr int kHalvings = 4;
    for (int i = 0; i < kHalvings && space.main_shape(call).front() > 2; ++i)
        call = with_halved(space, call, space.main_shape(call).front());
    return call;
}

GuessedCall shrunk(const CallSpace& space, GuessedCall call, double elements) {
    while (call.elements() > elements) {
        const std::vector<std::int64_t> extents = extents_to_halve(space, call, false);
        if (extents.empty()) break;
        const double before = call.elements();
        call = with_halved(space, std::move(call), extents.front());
        if (call.elements() >= before) break;
    }
    return call;
}

}  // namespace ascsim
