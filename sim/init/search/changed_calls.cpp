#include "sim/init/search/changed_calls.h"

#include <algorithm>
#include <array>
#include <set>

#include "sim/base/text.h"
#include "sim/include/vendor/graph/utils/type_utils.h"
#include "sim/init/search/contents.h"

namespace ascsim {
namespace {

constexpr std::int64_t kMostAxes = 8;
constexpr std::int64_t kLargestExtent = 1 << 20;
/// The values of a longer input are not changed one by one.
constexpr std::size_t kMostChangedValues = 16;

class CallChanges {
public:
    CallChanges(const CallSpace& space, const GuessedCall& call)
        : space_(space), call_(call), filled_(with_contents(space, call)) {
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const GuessedArgument& argument = call.arguments[i];
            if (argument.tensors.empty()) continue;
            if (space.outline().tensors[i].input || argument.source != ShapeSource::Inferred) shaped_.push_back(i);
        }
    }

    std::vector<GuessedCall> take() { return std::move(changes_); }

    void replace(std::int64_t from, std::int64_t to) {
        if (from == to) return;
        if (to >= 0 && to <= kMostAxes) replace_rank(static_cast<std::size_t>(from), static_cast<std::size_t>(to));
        if (to > 0 && to <= kLargestExtent) replace_extent(from, to);
        for (std::size_t i = 0; i < call_.attributes.size(); ++i) replace_in_attribute(i, from, to);
        for (const std::size_t i : shaped_) {
            replace_value(i, from, to);
            replace_format(i, from, to);
            if (space_.outline().tensors[i].list && from == std::ssize(call_.arguments[i].tensors) && to > 0 &&
                to <= kMostAxes)
                resize_lists(i, static_cast<std::size_t>(to));
        }
    }

    void change_optional_tensors() {
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            if (!space_.outline().tensors[i].optional) continue;
            const bool absent = call_.arguments[i].tensors.empty();
            add().arguments[i] = absent ? space_.argument_for(call_, i) : GuessedArgument{};
            if (!absent || !space_.hints().shapes[i]) continue;
            changes_.push_back(GuessedCall(changes_.back()));
            reshape(changes_.back(), i, *space_.hints().shapes[i]);
        }
    }

    void change_attributes() {
        for (std::size_t i = 0; i < call_.attributes.size(); ++i) {
            for (const std::string& value : choices_for(i)) add().attributes[i] = value;
        }
    }

    void change_dtypes() {
        constexpr std::size_t kMostCombinations = 24;
        const std::vector<std::size_t>& all = space_.combinations();
        for (const std::size_t each : std::span(all).first(std::min(all.size(), kMostCombinations))) {
            GuessedCall& changed = add();
            space_.apply_combination(changed, each);
            for (std::size_t i = 0; i < changed.arguments.size(); ++i) {
                const std::string& format = space_.outline().tensors[i].formats[each];
                for (GuessedTensor& tensor : changed.arguments[i].tensors) tensor.format = format == "ND" ? "" : format;
            }
        }
    }

    void change_shapes() {
        std::set<std::int64_t> extents;
        for (const Extents& shape : shapes()) extents.insert(shape.begin(), shape.end());
        for (const std::size_t i : shaped_) {
            for (const Extents& shape : shapes()) reshape(add(), i, shape);
            for (const Extents& shape : related_shapes(space_.main_shape(call_))) reshape(add(), i, shape);
        }
        for (const std::int64_t extent : extents) {
            for (const std::int64_t to :
                 {extent * 2, extent / 2, round_up(extent, 16), std::int64_t{128}, std::int64_t{1}}) {
                if (to > 0 && to != extent) replace_everywhere(add(), extent, to);
            }
        }
    }

private:
    GuessedCall& add() {
        GuessedCall& changed = changes_.emplace_back(call_);
        changed.exact = false;
        return changed;
    }

    const Extents& shape_at(std::size_t argument) const { return call_.arguments[argument].tensors.front().shape; }

    /// Of all the tensors, each once.
    std::vector<Extents> shapes() const {
        std::vector<Extents> all;
        for (const GuessedArgument& argument : call_.arguments) {
            if (!argument.tensors.empty() && std::ranges::count(all, argument.tensors.front().shape) == 0)
                all.push_back(argument.tensors.front().shape);
        }
        return all;
    }

    static void reshape(GuessedCall& call, std::size_t argument, const Extents& shape) {
        for (GuessedTensor& tensor : call.arguments[argument].tensors) tensor.reshape(shape);
    }

    /// The tensor alone, and with all those that have its shape.
    void reshape_alone_and_together(std::size_t argument, const Extents& shape) {
        GuessedCall& together = add();
        for (const std::size_t other : shaped_) {
            if (shape_at(other) == shape_at(argument)) reshape(together, other, shape);
        }
        reshape(add(), argument, shape);
    }

    std::vector<Extents> shapes_of_rank(const Extents& own, std::size_t rank) const {
        std::vector<Extents> found;
        for (const Extents& other : shapes()) {
            if (other.size() == rank) found.push_back(other);
        }
        for (const Extents& shape : {own, space_.main_shape(call_)}) {
            std::ranges::copy_if(related_shapes(shape), std::back_inserter(found),
                                 [&](const Extents& each) { return each.size() == rank; });
        }
        if (own.size() < rank) {
            for (const bool at_end : {false, true}) {
                Extents& longer = found.emplace_back(own);
                longer.insert(at_end ? longer.end() : longer.begin(), rank - own.size(), at_end ? 1 : 2);
            }
        }
        found.insert(found.begin() + (found.empty() || own == space_.main_shape(call_) ? 0 : 1), plain_shape(rank));
        return found;
    }

    void replace_rank(std::size_t from, std::size_t to) {
        for (const std::size_t i : shaped_) {
            if (shape_at(i).size() != from) continue;
            for (const Extents& shape : shapes_of_rank(shape_at(i), to)) reshape_alone_and_together(i, shape);
        }
    }

    static void replace_everywhere(GuessedCall& call, std::int64_t from, std::int64_t to) {
        for (GuessedArgument& argument : call.arguments) {
            for (GuessedTensor& tensor : argument.tensors) {
                Extents shape = tensor.shape;
                std::ranges::replace(shape, from, to);
                tensor.reshape(shape);
            }
        }
    }

    void replace_extent(std::int64_t from, std::int64_t to) {
        for (const std::size_t i : shaped_) {
            const Extents& own = shape_at(i);
            for (std::size_t axis = 0; axis < own.size(); ++axis) {
                if (own[axis] != from) continue;
                Extents shape = own;
                shape[axis] = to;
                reshape_alone_and_together(i, shape);
                replace_everywhere(add(), from, to);
            }
            if (count_of(own) != from || own.size() == 1) continue;
            for (const Extents& shape : related_shapes(space_.main_shape(call_))) {
                if (count_of(shape) == to) reshape(add(), i, shape);
            }
            reshape(add(), i, {to});
        }
    }

    void replace_in_attribute(std::size_t position, std::int64_t from, std::int64_t to) {
        const AttributeType kind = space_.outline().attributes[position].kind;
        const Extents own = integers_in(space_.attribute(call_, position));
        if (kind == AttributeType::Int && own == Extents{from}) add().attributes[position] = std::to_string(to);
        const bool resizes = from == std::ssize(own) && to >= 0 && to <= 2 * kMostAxes;
        if (kind == AttributeType::ListFloat && to > 0 && to <= kMostAxes)
            add().attributes[position] = "[" + join(std::vector<std::string>(to, "1.0")) + "]";
        if (kind != AttributeType::ListInt) return;
        for (const Extents& list : lists_with(own, from, to)) add().attributes[position] = yaml_list(list);
        if (!resizes) return;
        for (const std::int64_t filler : {own.empty() ? 2 : own.back(), std::int64_t{1}, std::int64_t{0}}) {
            Extents list(std::max<std::int64_t>(to - from, 0), filler);
            list.insert(list.end(), own.end() - std::min(from, to), own.end());
            add().attributes[position] = yaml_list(list);
        }
    }

    /// With one occurrence replaced, and with all.
    static std::vector<Extents> lists_with(const Extents& own, std::int64_t from, std::int64_t to) {
        std::vector<Extents> lists;
        for (std::size_t i = 0; i < std::min(own.size(), kMostChangedValues); ++i) {
            if (own[i] == from) lists.emplace_back(own)[i] = to;
        }
        if (lists.size() > 1) std::ranges::replace(lists.emplace_back(own), from, to);
        return lists;
    }

    void replace_value(std::size_t argument, std::int64_t from, std::int64_t to) {
        const GuessedTensor& tensor = filled_.arguments[argument].tensors.front();
        if (space_.role(argument, tensor.dtype) < TensorRole::Index || tensor.values.size() > kMostChangedValues)
            return;
        for (const Extents& list : lists_with(integers_in(join(tensor.values)), from, to))
            add().arguments[argument].tensors.front().values = as_texts(list);
    }

    void replace_format(std::size_t argument, std::int64_t from, std::int64_t to) {
        constexpr std::array kFormats{ge::FORMAT_NCHW,  ge::FORMAT_NHWC,  ge::FORMAT_ND,
                                      ge::FORMAT_NCDHW, ge::FORMAT_NDHWC, ge::FORMAT_FRACTAL_NZ};
        const std::string& stated = call_.arguments[argument].tensors.front().format;
        if (from != ge::TypeUtils::SerialStringToFormat(stated.empty() ? "ND" : stated)) return;
        const auto* format = std::ranges::find_if(kFormats, [&](ge::Format each) { return each == to; });
        // A 2 is far more often a rank than the code of ND.
        if (format == kFormats.end() || (to < from && shape_at(argument).size() < 3)) return;
        for (GuessedTensor& tensor : add().arguments[argument].tensors) tensor.format = ge::GetFormatName(*format);
    }

    void resize_lists(std::size_t argument, std::size_t length) {
        for (const bool all : {true, false}) {
            GuessedCall& changed = add();
            for (std::size_t i = 0; i < changed.arguments.size(); ++i) {
                std::vector<GuessedTensor>& members = changed.arguments[i].tensors;
                if (space_.outline().tensors[i].list && !members.empty() && (all || i == argument))
                    members.resize(length, GuessedTensor(members.front()));
            }
        }
    }

    std::vector<std::string> choices_for(std::size_t position) const {
        const Extents main = space_.main_shape(call_);
        std::vector<std::string> choices;
        switch (space_.outline().attributes[position].kind) {
            case AttributeType::Bool: return {"true", "false"};
            case AttributeType::Float: return {"1.0", "0.5", "0.0"};
            case AttributeType::Int: return as_texts({1, 0, 2, 8, -1, 64, main.front(), main.back()});
            case AttributeType::ListInt:
                return {guess_attribute(space_.outline().attributes[position], main, {}), yaml_list(main), "[1, 1]",
                        "[]"};
            case AttributeType::String:
                for (const std::string& word : space_.hints().words[position]) choices.push_back('"' + word + '"');
                return choices;
            default: return choices;
        }
    }

    const CallSpace& space_;
    const GuessedCall& call_;
    GuessedCall filled_;
    /// The arguments that are there, and whose shapes are ours to choose.
    std::vector<std::size_t> shaped_;
    std::vector<GuessedCall> changes_;
};

}  // namespace

std::vector<GuessedCall> changes_for(const CallSpace& space, const GuessedCall& call,
                                     const HostComparison& comparison) {
    constexpr std::int64_t kLargest = std::int64_t{1} << 40;
    if (std::max(comparison.left, comparison.right) > kLargest ||
        std::min(comparison.left, comparison.right) < -kLargest)
        return {};
    CallChanges changes(space, call);
    for (const auto& [from, to] :
         {std::pair{comparison.left, comparison.right}, std::pair{comparison.right, comparison.left}}) {
        changes.replace(from, to);
        if (comparison.ordered == 0 && from != to) continue;
        if (from <= to) changes.replace(from, to + 1);
        if (from >= to) changes.replace(from, to - 1);
    }
    return changes.take();
}

std::vector<GuessedCall> blind_changes(const CallSpace& space, const GuessedCall& call) {
    CallChanges changes(space, call);
    changes.change_optional_tensors();
    changes.change_attributes();
    changes.change_dtypes();
    changes.change_shapes();
    return changes.take();
}

}  // namespace ascsim
