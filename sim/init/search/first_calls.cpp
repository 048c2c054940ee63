#include "sim/init/search/first_calls.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/init/search/contents.h"
#include "sim/init/search/smaller_calls.h"

namespace ascsim {
namespace {

/// In elements of all tensors together.
constexpr double kLeastSize = 2e3;
constexpr double kBestSize = 1e5;

std::vector<std::string> texts_of(const std::vector<Value>& values) {
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(), &Value::text);
    return texts;
}

GuessedTensor stated_tensor(const ShippedTensor& shipped) {
    constexpr std::size_t kMostValues = 20000;
    GuessedTensor tensor{shipped.dtype, shipped.shape.value_or(Extents()), shipped.format, texts_of(shipped.range)};
    if (shipped.values.size() <= kMostValues) tensor.values = texts_of(shipped.values);
    if (!tensor.values.empty()) tensor.range.clear();
    return tensor;
}

const Value* attribute_in(const ShippedCase& shipped, const std::string& name) {
    const auto found = std::ranges::find(shipped.attributes, name, &Value::name);
    return found == shipped.attributes.end() ? nullptr : &*found;
}

/// Returns whether it had to guess an input.
bool add_missing_shapes(const CallSpace& space, const ShippedCase& shipped, const Extents& fallback,
                        GuessedCall& call) {
    const bool has_shapes = std::ranges::any_of(call.arguments, &GuessedArgument::shipped);
    const Extents main = has_shapes ? space.main_shape(call) : fallback;
    bool guessed = false;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const TensorOutline& outline = space.outline().tensors[i];
        GuessedArgument& argument = call.arguments[i];
        if (shipped.find(outline.name) == nullptr ? outline.optional && outline.input : argument.shipped) continue;
        if (argument.tensors.empty() && shipped.find(outline.name) != nullptr && (outline.optional || outline.list))
            continue;
        if (argument.tensors.empty()) argument = space.argument_for(call, i);
        const auto first_list = std::ranges::find_if(space.outline().tensors, &TensorOutline::list);
        for (std::size_t member = 0; member < argument.tensors.size(); ++member) {
            GuessedTensor& tensor = argument.tensors[member];
            tensor.reshape(tensor.values.size() > 1 ? Extents{std::ssize(tensor.values)}
                                                    : shape_for(space.role(i, tensor.dtype), main));
            if (!outline.list) continue;
            const GuessedArgument& leader = call.arguments[first_list - space.outline().tensors.begin()];
            if (leader.shipped && member < leader.tensors.size()) tensor.reshape(leader.tensors[member].shape);
        }
        guessed = guessed || outline.input;
    }
    return guessed;
}

/// The attribute N is, by convention, the length of an operator's lists.
bool counts_list(const AttributeOutline& attribute) {
    return attribute.kind == AttributeType::Int && attribute.name == "N";
}

/// A unit test may give one member for a whole list.
void lengthen_lists(const CallSpace& space, GuessedCall& call) {
    constexpr std::int64_t kLongest = 64;
    const std::vector<AttributeOutline>& attributes = space.outline().attributes;
    const auto count = std::ranges::find_if(attributes, counts_list);
    if (count == attributes.end() || space.list_length(call) != 1) return;
    const Extents length = integers_in(space.attribute(call, static_cast<std::size_t>(count - attributes.begin())));
    if (length.size() != 1 || length[0] < 1 || length[0] > kLongest) return;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        std::vector<GuessedTensor>& members = call.arguments[i].tensors;
        if (space.outline().tensors[i].list && members.size() == 1)
            members.resize(static_cast<std::size_t>(length[0]), GuessedTensor(members.front()));
    }
}

/// Lower is better.
double cost_of(const CallSpace& space, const GuessedCall& call) {
    const double size = std::log2(std::max(call.elements(), 1.0) / kBestSize);
    return (size > 0 ? size : -size / 3) + (call.exact ? 0 : 6) + (lacks_integers(space, call) ? 4 : 0);
}

bool has_empty_input(const CallSpace& space, const GuessedCall& call) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const auto is_empty = [](const GuessedTensor& tensor) { return count_of(tensor.shape) <= 0; };
        if (space.outline().tensors[i].input && std::ranges::any_of(call.arguments[i].tensors, is_empty)) return true;
    }
    return false;
}

/// The rank that a format such as NCHW asks for, or else the ranks that suit the operator's names.
std::vector<std::size_t> likely_ranks(const CallSpace& space, const GuessedCall& call) {
    std::vector<std::size_t> ranks{1, 2, 3, 4, 5};
    const auto prefer = [&](std::size_t rank) {
        std::stable_partition(ranks.begin(), ranks.end(), [&](auto each) { return each == rank; });
    };
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (call.arguments[i].tensors.empty()) continue;
        const TensorRole role = space.role(i, call.arguments[i].tensors.front().dtype);
        if (role != TensorRole::Data && role != TensorRole::Single) prefer(2);
    }
    const std::string type = to_lower(space.outline().type);
    const auto mentions = [&](const char* part) { return type.find(part) != std::string::npos; };
    if (mentions("mat") || mentions("norm") || mentions("softmax") || mentions("reduce")) prefer(2);
    if (mentions("2d") || mentions("pool") || mentions("conv")) prefer(4);
    if (mentions("3d")) prefer(5);
    for (const TensorOutline& tensor : space.outline().tensors) {
        const std::string& format = tensor.formats[space.combination_of(call)];
        if (format.size() > 2 && format.find_first_not_of("NCDHWL") == std::string::npos) prefer(format.size());
    }
    return ranks;
}

GuessedCall with_optional_inputs(const CallSpace& space, GuessedCall call) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (call.arguments[i].tensors.empty()) call.arguments[i] = space.argument_for(call, i);
    }
    return call;
}

GuessedCall with_documented_shapes(const CallSpace& space, const ShippedCase& stated) {
    const std::vector<std::optional<Extents>>& shapes = space.hints().shapes;
    ShippedCase documented = stated;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const TensorOutline& outline = space.outline().tensors[i];
        if (!shapes[i] || (outline.optional && outline.input)) continue;
        if (stated.find(outline.name) == nullptr) documented.arguments.push_back({outline.name, {{}}});
        for (ShippedTensor& tensor :
             std::ranges::find(documented.arguments, outline.name, &ShippedArgument::name)->tensors)
            tensor.shape = tensor.shape.value_or(*shapes[i]);
    }
    GuessedCall call = call_of_case(space, documented);
    call.exact = false;
    return shrunk(space, call, kLargeCall);
}

}  // namespace

GuessedCall call_of_case(const CallSpace& space, const ShippedCase& shipped, const Extents& main) {
    GuessedCall call{.origin = shipped.where};
    for (const TensorOutline& outline : space.outline().tensors) {
        GuessedArgument& argument = call.arguments.emplace_back();
        const ShippedArgument* stated = shipped.find(outline.name);
        if (stated == nullptr) continue;
        std::ranges::transform(stated->tensors, std::back_inserter(argument.tensors), stated_tensor);
        argument.typed = !stated->tensors.empty() && stated->tensors.front().dtype != DType::None;
        argument.shipped =
            !stated->tensors.empty() &&
            std::ranges::all_of(stated->tensors, [](const ShippedTensor& each) { return each.shape.has_value(); });
    }
    const std::size_t combination = space.combination_of(call);
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        for (GuessedTensor& tensor : call.arguments[i].tensors) {
            if (tensor.dtype == DType::None) tensor.dtype = space.dtype_in(i, combination);
            if (tensor.format == "ND" && space.outline().tensors[i].formats[combination] == "ND") tensor.format.clear();
        }
    }
    call.exact = !add_missing_shapes(space, shipped, main, call) && !shipped.where.file.empty();
    for (const AttributeOutline& attribute : space.outline().attributes) {
        const Value* stated = attribute_in(shipped, attribute.name);
        const std::vector<std::string>& words = space.hints().words[call.attributes.size()];
        std::string& text = call.attributes.emplace_back(stated == nullptr ? "" : one_line_yaml(*stated));
        if (stated != nullptr || attribute.has_default) continue;
        text = guess_attribute(attribute, space.main_shape(call), words);
        if (const std::size_t length = space.list_length(call); length > 0 && counts_list(attribute))
            text = std::to_string(length);
        call.exact = false;
    }
    return call;
}

bool follows_case(const CallSpace& space, const GuessedCall& call, const ShippedCase& shipped) {
    for (std::size_t i = 0; i < call.attributes.size(); ++i) {
        const AttributeOutline& attribute = space.outline().attributes[i];
        const Value* stated = attribute_in(shipped, attribute.name);
        if (stated != nullptr ? call.attributes[i] != one_line_yaml(*stated)
                              : attribute.has_default && !call.attributes[i].empty() && !shipped.arguments.empty())
            return false;
    }
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const ShippedArgument* stated = shipped.find(space.outline().tensors[i].name);
        if (stated == nullptr) continue;
        const auto agrees = [&](const GuessedTensor& tensor, const ShippedTensor& wanted) {
            const GuessedTensor whole = stated_tensor(wanted);
            return (whole.dtype == DType::None || whole.dtype == tensor.dtype) &&
                   (!wanted.shape || whole.shape == tensor.shape) &&
                   (whole.values.empty() || whole.values == tensor.values) &&
                   (whole.format.empty() || whole.format == (tensor.format.empty() ? "ND" : tensor.format));
        };
        if (!std::ranges::equal(call.arguments[i].tensors, stated->tensors, agrees)) return false;
    }
    return true;
}

std::vector<GuessedCall> calls_of_cases(const CallSpace& space, const ShippedCases& cases) {
    constexpr std::size_t kMostCases = 1000;
    constexpr std::size_t kMostCalls = 96;
    constexpr double kCostOfSameFile = 1.5;
    constexpr int kMostWholeCases = 3;
    int whole_cases = 0;
    std::multimap<double, GuessedCall> ranked;
    std::set<std::string> seen;
    const auto add = [&](const ShippedCase& shipped, double cost) {
        if (shipped.level == CaseLevel::Types || ranked.size() >= kMostCases) return;
        // A unit test never ran the kernel, and an interface may pass on other tensors than it got.
        if (shipped.level == CaseLevel::Host || !shipped.interface_work.empty()) cost += 2;
        const GuessedCall stated = call_of_case(space, shipped);
        GuessedCall call = stated;
        space.apply_combination(call, space.combination_of(call));
        lengthen_lists(space, call);
        call.exact = call.exact && call.identity() == stated.identity();
        const GuessedCall small = call.elements() > kLargeCall ? shrunk(space, call, kBestSize * 4) : call;
        if (has_empty_input(space, small) || !seen.insert(small.identity()).second) return;
        // A case as it is shipped is valid, while a smaller one may break a rule that nothing checks.
        if (call.elements() > kLargeCall && whole_cases++ < kMostWholeCases)
            ranked.emplace(cost + std::min(cost_of(space, call), cost_of(space, small)), call);
        ranked.emplace(cost + cost_of(space, small), small);
    };
    for (const ShippedCase& shipped : cases.cases) add(shipped, 0);
    for (const ShippedCase& shipped : cases.for_other_chips) add(shipped, 6);
    // The cases of one file tend to be wrong in the same way.
    std::multimap<double, GuessedCall> mixed;
    std::map<std::string, int> taken;
    for (auto& [cost, call] : ranked) {
        const double later = kCostOfSameFile * taken[call.origin.file]++;
        mixed.emplace(cost + later, std::move(call));
    }
    std::vector<GuessedCall> calls;
    for (auto each = mixed.begin(); each != mixed.end() && calls.size() < kMostCalls; ++each)
        calls.push_back(std::move(each->second));
    return calls;
}

std::vector<GuessedCall> plain_calls(const CallSpace& space, const ShippedCase& stated) {
    std::vector<GuessedCall> calls;
    if (std::ranges::any_of(space.hints().shapes, [](const auto& shape) { return shape.has_value(); }))
        calls.push_back(with_documented_shapes(space, stated));
    for (const std::size_t rank : likely_ranks(space, call_of_case(space, stated)))
        calls.push_back(call_of_case(space, stated, plain_shape(rank)));
    const std::size_t plain = calls.size();
    for (std::size_t i = 0; i < plain; ++i) {
        GuessedCall full = with_optional_inputs(space, calls[i]);
        for (std::size_t each = 0; i == 0 && each < full.arguments.size(); ++each) {
            if (!calls[i].arguments[each].tensors.empty() || !space.hints().shapes[each]) continue;
            for (GuessedTensor& tensor : full.arguments[each].tensors) tensor.reshape(*space.hints().shapes[each]);
        }
        calls.push_back(std::move(full));
    }
    // Documents often give only the least rank, and one short row is no test of a kernel.
    std::stable_partition(calls.begin(), calls.begin() + static_cast<std::ptrdiff_t>(plain),
                          [](const GuessedCall& call) { return call.elements() >= kLeastSize; });
    return calls;
}

}  // namespace ascsim
