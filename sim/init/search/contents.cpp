#include "sim/init/search/contents.h"

#include <algorithm>
#include <numeric>

namespace ascsim {
namespace {

/// A longer list of values would not suit a run file.
constexpr std::int64_t kLongestList = 1024;

class IntegerFiller {
public:
    IntegerFiller(const CallSpace& space, const GuessedCall& call) : style_(call.style), main_(space.main_shape(call)) {
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            for (const GuessedTensor& tensor : call.arguments[i].tensors) {
                if (space.role(i, tensor.dtype) != TensorRole::Data) continue;
                for (const std::int64_t extent : tensor.shape) limit_indices(extent);
                if (count_of(tensor.shape) > count_of(largest_)) largest_ = tensor.shape;
            }
        }
        for (std::size_t i = 0; i < call.attributes.size(); ++i) {
            const AttributeOutline& attribute = space.outline().attributes[i];
            const std::vector<std::string> words = words_of(attribute.name);
            if (attribute.kind != AttributeType::Int || std::ranges::count(words, "num") == 0) continue;
            for (const std::int64_t count : integers_in(space.attribute(call, i))) limit_indices(count);
        }
    }

    void fill(GuessedTensor& tensor, TensorRole role) const {
        const std::int64_t count = count_of(tensor.shape);
        if (count == 0) return;
        const bool other = style_ == IntegerStyle::Other;
        const bool least = style_ == IntegerStyle::Least;
        switch (role) {
            case TensorRole::Index: return indices(tensor, (count <= bound()) != other);
            case TensorRole::Permutation: return indices(tensor, !other);
            case TensorRole::BlockTable:
                if (count <= largest_.front() || other || least) return indices(tensor, !other);
                tensor.range = {"0", std::to_string(largest_.front() - 1)};
                return;
            case TensorRole::SortedIndex:
                if (other || least) return indices(tensor, other);
                return listed(tensor, [&](std::int64_t i) { return i * std::min(bound(), count) / count; });
            case TensorRole::Axes:
            case TensorRole::AxisOrder:
            case TensorRole::Sizes:
            case TensorRole::Paddings:
                return listed(tensor, [&](std::int64_t i) { return about_axes(role, i, count); });
            case TensorRole::Starts: return constant(tensor, 0);
            case TensorRole::Strides: return constant(tensor, 1);
            case TensorRole::Offsets:
                return listed(tensor, [&](std::int64_t i) {
                    return least ? i : rows() * i / std::max<std::int64_t>(other ? count : count - 1, 1);
                });
            case TensorRole::GroupEnds: return groups(tensor, !other);
            case TensorRole::GroupSizes: return groups(tensor, other);
            case TensorRole::Lengths:
                if (main_.size() < 3 || main_.front() != count || least) return groups(tensor, other);
                return constant(tensor, main_[other ? 2 : 1]);
            case TensorRole::Count: return constant(tensor, least ? 1 : other ? bound() : 2);
            default: return;
        }
    }

private:
    void limit_indices(std::int64_t extent) {
        if (extent > 1) bound_ = std::min(bound_.value_or(extent), extent);
    }
    /// Any index below this fits every axis.
    std::int64_t bound() const { return bound_.value_or(1); }
    std::int64_t rows() const { return main_.front(); }

    /// Element `i` of `count` in a list that describes the main tensor's axes.
    std::int64_t about_axes(TensorRole role, std::int64_t i, std::int64_t count) const {
        const bool other = style_ == IntegerStyle::Other;
        const bool least = style_ == IntegerStyle::Least;
        const std::int64_t axis = std::ssize(main_) - count + i;
        if (role == TensorRole::Axes) return other ? axis : i;
        if (role == TensorRole::Sizes) return least || axis < 0 ? 1 : main_[axis];
        // Only the last two axes are padded.
        if (role == TensorRole::Paddings) return !least && (other || i >= count - 4) ? 1 : 0;
        // The last two axes change places, or else the two before the last.
        const std::int64_t first = count - (other ? 3 : 2);
        if (least || first < 0) return i;
        return i == first ? i + 1 : i == first + 1 ? first : i;
    }

    static void constant(GuessedTensor& tensor, std::int64_t value) { tensor.values = {std::to_string(value)}; }

    template <class ValueAt>
    static void listed(GuessedTensor& tensor, const ValueAt& value_at) {
        const std::int64_t count = count_of(tensor.shape);
        if (count > kLongestList) return constant(tensor, value_at(0));
        for (std::int64_t i = 0; i < count; ++i) tensor.values.push_back(std::to_string(value_at(i)));
    }

    void indices(GuessedTensor& tensor, bool distinct) const {
        if (style_ == IntegerStyle::Least) return constant(tensor, 0);
        tensor.arange = distinct;
        if (!distinct) tensor.range = {"0", std::to_string(bound() - 1)};
    }

    /// The rows, in equal groups.
    void groups(GuessedTensor& tensor, bool as_ends) const {
        const std::int64_t count = count_of(tensor.shape);
        if (style_ == IntegerStyle::Least) return constant(tensor, 1);
        listed(tensor, [&](std::int64_t i) { return rows() * (i + 1) / count - (as_ends ? 0 : rows() * i / count); });
    }

    IntegerStyle style_;
    Extents main_;
    /// Of the tensors that hold data. For a block table it is the cache.
    Extents largest_{1};
    std::optional<std::int64_t> bound_;
};

bool steers_kernel(TensorRole role) { return role >= TensorRole::Index; }

}  // namespace

GuessedCall with_contents(const CallSpace& space, GuessedCall call) {
    std::optional<IntegerFiller> filler;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const TensorOutline& outline = space.outline().tensors[i];
        for (GuessedTensor& tensor : call.arguments[i].tensors) {
            if (!outline.input || tensor.has_contents()) continue;
            const TensorRole role = space.role(i, tensor.dtype);
            if (steers_kernel(role)) {
                if (!filler) filler.emplace(space, call);
                filler->fill(tensor, role);
            } else if (is_real(tensor.dtype) && (role == TensorRole::Single || space.is_positive(i))) {
                tensor.range = {"0.5", "1"};
            } else if (call.style == IntegerStyle::Other && bits_of(tensor.dtype) == 8) {
                // A mask or a routing map that is all ones has as many in each row.
                tensor.values = {"1"};
            } else if (!is_real(part_of(tensor.dtype)) && call.style != IntegerStyle::Natural &&
                       tensor.dtype != DType::Bool) {
                tensor.range = {call.style == IntegerStyle::Least ? "0" : "1",
                                call.style == IntegerStyle::Least ? "1" : "4"};
            }
        }
    }
    return call;
}

bool lacks_integers(const CallSpace& space, const GuessedCall& call) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        for (const GuessedTensor& tensor : call.arguments[i].tensors) {
            if (space.outline().tensors[i].input && !tensor.has_contents() &&
                steers_kernel(space.role(i, tensor.dtype)))
                return true;
        }
    }
    return false;
}

}  // namespace ascsim
