#include "sim/init/search/repaired_calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/init/search/contents.h"
#include "sim/init/search/smaller_calls.h"

namespace ascsim {
namespace {

class CallRepair {
public:
    CallRepair(const CallSpace& space, const GuessedCall& call, const std::vector<Diagnostic>& diagnostics)
        : space_(space), call_(call), diagnostics_(diagnostics), repaired_(call) {}

    std::vector<GuessedCall> calls() {
        std::vector<GuessedCall> calls;
        for (const Diagnostic& each : diagnostics_) {
            if (each.code == Code::Limit)
                return {with_fewer_rows(space_, call_), shrunk(space_, call_, call_.elements() / 16)};
            const std::optional<std::size_t> argument = argument_in(each);
            if (!argument || each.severity != Severity::Error) continue;
            if (each.code == Code::OutputNotWritten) repair_unwritten(*argument, integers_in(each.message));
            if (each.code == Code::GmOutOfBounds) repair_overrun(*argument, each.message);
            if (each.code == Code::UninitReachesGm) repair_accumulated(*argument, each);
        }
        if (repaired_.identity() != call_.identity()) calls.push_back(repaired_);
        add_without_index_ranges(calls);
        if (call_.style != IntegerStyle::Least &&
            std::ranges::count(diagnostics_, Code::TilingFailed, &Diagnostic::code) == 0) {
            GuessedCall restyled = call_;
            restyled.style = call_.style == IntegerStyle::Natural ? IntegerStyle::Other : IntegerStyle::Least;
            if (with_contents(space_, restyled).identity() != with_contents(space_, call_).identity())
                calls.push_back(std::move(restyled));
        }
        if (idle_output_) add_other_modes(calls, *idle_output_);
        if (narrow_output_) {
            GuessedCall& retyped = calls.emplace_back(call_);
            retyped.arguments[*narrow_output_].typed = retyped.exact = false;
        }
        add_without_shipped_integers(calls);
        return calls;
    }

private:
    /// A test generator may give indices the same range as data, and leave it to its executor to correct them.
    void add_without_index_ranges(std::vector<GuessedCall>& calls) const {
        GuessedCall changed = call_;
        for (std::size_t i = 0; i < changed.arguments.size(); ++i) {
            for (GuessedTensor& tensor : changed.arguments[i].tensors) {
                if (space_.role(i, tensor.dtype) >= TensorRole::Index) tensor.range.clear();
            }
        }
        if (changed.identity() != call_.identity()) calls.push_back(std::move(changed));
    }

    /// An example that only shows how to call may fill its group lists and indices with one number.
    void add_without_shipped_integers(std::vector<GuessedCall>& calls) const {
        GuessedCall changed = call_;
        for (std::size_t i = 0; i < changed.arguments.size(); ++i) {
            for (GuessedTensor& tensor : changed.arguments[i].tensors) {
                const bool is_constant = tensor.values.size() == 1 && count_of(tensor.shape) > 1;
                if (is_constant && space_.role(i, tensor.dtype) >= TensorRole::Index) tensor.values.clear();
            }
        }
        changed.exact = false;
        if (changed.identity() != call_.identity()) calls.push_back(std::move(changed));
    }

    /// An output that is not written at all may be one that only another mode of the operator has.
    void add_other_modes(std::vector<GuessedCall>& calls, std::size_t output) const {
        constexpr std::size_t kMostWords = 3;
        for (std::size_t i = 0; i < call_.attributes.size(); ++i) {
            std::vector<std::string> values = space_.hints().words[i];
            values.resize(std::min(values.size(), kMostWords));
            for (std::string& word : values) word = fmt::format("\"{}\"", word);
            if (space_.outline().attributes[i].kind == AttributeType::Bool) values = {"true"};
            // An empty range of rows, which is often the default, becomes all of them.
            const Extents& shape = call_.arguments[output].tensors.front().shape;
            if (integers_in(space_.attribute(call_, i)) == Extents{-1, -1} && !shape.empty())
                values = {yaml_list({0, shape.front()})};
            std::erase(values, space_.attribute(call_, i));
            for (const std::string& value : values) {
                calls.emplace_back(call_).attributes[i] = value;
                calls.back().exact = false;
            }
        }
    }

    /// The first tensor that the message names in quotes.
    std::optional<std::size_t> argument_in(const Diagnostic& diagnostic) const {
        const std::vector<std::string> pieces = split(diagnostic.message, '\'');
        if (pieces.size() < 3) return std::nullopt;
        const std::vector<TensorOutline>& tensors = space_.outline().tensors;
        const auto found = std::ranges::find(tensors, pieces[1].substr(0, pieces[1].find('[')), &TensorOutline::name);
        const auto position = static_cast<std::size_t>(found - tensors.begin());
        if (found == tensors.end() || call_.arguments[position].tensors.empty()) return std::nullopt;
        return position;
    }

    bool is_guessed(std::size_t argument) const {
        const GuessedArgument& own = call_.arguments[argument];
        return own.source != ShapeSource::Inferred && !own.shipped;
    }

    /// The smallest shape, among those that go with an input's, that has at least this many elements.
    std::optional<Extents> natural_shape(std::int64_t elements) const {
        std::optional<Extents> best;
        for (const GuessedArgument& argument : call_.arguments) {
            if (argument.tensors.empty()) continue;
            for (const Extents& shape : related_shapes(argument.tensors.front().shape)) {
                if (count_of(shape) >= elements && (!best || count_of(shape) < count_of(*best))) best = shape;
            }
        }
        return best;
    }

    void reshape(std::size_t argument, const Extents& shape) {
        for (GuessedTensor& tensor : repaired_.arguments[argument].tensors) tensor.reshape(shape);
        repaired_.exact = repaired_.exact && !space_.outline().tensors[argument].input;
    }

    /// An input that the kernel changes, and that could be this output.
    std::optional<std::size_t> changed_input(std::size_t output) const {
        const auto alike = [](const GuessedTensor& a, const GuessedTensor& b) {
            return a.dtype == b.dtype && count_of(a.shape) == count_of(b.shape);
        };
        for (const Diagnostic& each : diagnostics_) {
            const std::optional<std::size_t> input = argument_in(each);
            if (each.code != Code::InputOverwritten || !input) continue;
            const std::string& name = space_.outline().tensors[*input].name;
            if (std::ranges::count(repaired_.arguments, name, &GuessedArgument::same_as) == 0 &&
                std::ranges::equal(call_.arguments[*input].tensors, call_.arguments[output].tensors, alike))
                return input;
        }
        return std::nullopt;
    }

    /// Whether the case asks only for other outputs, and the kernel has written those.
    bool is_left_out_by_case(std::size_t output) const {
        const auto is_stated = [&](std::size_t i) { return call_.arguments[i].shipped || call_.arguments[i].typed; };
        bool states_others = false;
        for (std::size_t i = 0; i < call_.arguments.size(); ++i)
            states_others = states_others || (!space_.outline().tensors[i].input && call_.arguments[i].shipped);
        return states_others && !is_stated(output) && std::ranges::none_of(diagnostics_, [&](const Diagnostic& each) {
                   const std::optional<std::size_t> argument = argument_in(each);
                   return each.code == Code::OutputNotWritten && argument && is_stated(*argument);
               });
    }

    /// Whether it is named after an optional input that the call leaves out, as `sorted_probs` is after `probs`.
    bool lacks_its_input(std::size_t output) const {
        const std::vector<TensorOutline>& tensors = space_.outline().tensors;
        for (std::size_t i = 0; i < tensors.size(); ++i) {
            if (tensors[i].input && call_.arguments[i].tensors.empty() &&
                tensors[output].name.ends_with("_" + tensors[i].name))
                return true;
        }
        return false;
    }

    /// The message starts with how many elements were not written, and how many there are.
    void repair_unwritten(std::size_t output, const Extents& numbers) {
        if (numbers.size() < 2 || !repaired_.arguments[output].same_as.empty()) return;
        const std::int64_t written = numbers[1] - numbers[0];
        const std::optional<std::size_t> input = written == 0 ? changed_input(output) : std::nullopt;
        const std::optional<Extents> shape = natural_shape(written);
        if (input) {
            repaired_.arguments[output].same_as = space_.outline().tensors[*input].name;
        } else if (written == 0 && space_.outline().tensors[output].optional) {
            repaired_.arguments[output] = {};
        } else if (written == 0 && (is_left_out_by_case(output) || lacks_its_input(output))) {
            repaired_.arguments[output].start = OutputStart::Idle;
        } else if (written == 0) {
            idle_output_ = output;
        } else if (is_guessed(output) && shape && count_of(*shape) == written) {
            reshape(output, *shape);
        }
    }

    void repair_overrun(std::size_t argument, const std::string& message) {
        const std::size_t at = message.find(" bytes ");
        const Extents bytes = integers_in(at == std::string::npos ? "" : message.substr(at));
        if (!space_.outline().tensors[argument].input && call_.arguments[argument].typed) narrow_output_ = argument;
        if (!is_guessed(argument) || bytes.size() < 2 || bytes[0] < 0) return;
        const GuessedTensor& tensor = call_.arguments[argument].tensors.front();
        const std::int64_t needed = (bytes[1] + 1) * 8 / bits_of(tensor.dtype);
        const Extents main = space_.main_shape(call_);
        // An input may well be too large, but an output must be written whole.
        if (space_.outline().tensors[argument].input && count_of(main) >= needed) return reshape(argument, main);
        if (const std::optional<Extents> shape = natural_shape(needed)) return reshape(argument, *shape);
        // The second factor of a product needs as many rows as the first has columns.
        if (space_.outline().tensors[argument].input && main.size() > 1 && tensor.shape == main) {
            Extents square = main;
            square[square.size() - 2] = square.back();
            if (count_of(square) >= needed) reshape(argument, square);
        }
    }

    /// A kernel that adds to an output counts on its caller to clear it.
    void repair_accumulated(std::size_t output, const Diagnostic& diagnostic) {
        if (to_lower(diagnostic.message).find("atomic") == std::string::npos || space_.outline().tensors[output].input)
            return;
        repaired_.arguments[output].start = OutputStart::Cleared;
    }

    const CallSpace& space_;
    const GuessedCall& call_;
    const std::vector<Diagnostic>& diagnostics_;
    GuessedCall repaired_;
    std::optional<std::size_t> idle_output_;
    /// One whose dtype the case gives, and that the kernel overruns.
    std::optional<std::size_t> narrow_output_;
};

}  // namespace

std::vector<GuessedCall> repaired_calls(const CallSpace& space, const GuessedCall& call,
                                        const std::vector<Diagnostic>& diagnostics) {
    return CallRepair(space, call, diagnostics).calls();
}

}  // namespace ascsim
