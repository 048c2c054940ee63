#include "sim/init/search/guessed_call.h"

#include <algorithm>
#include <charconv>

#include "sim/base/text.h"

namespace ascsim {

void GuessedTensor::reshape(Extents extents) {
    if (values.size() > 1 && count_of(extents) != std::ssize(values)) values.clear();
    shape = std::move(extents);
}

double GuessedCall::elements() const {
    double total = 0;
    for (const GuessedArgument& argument : arguments) {
        for (const GuessedTensor& tensor : argument.tensors) total += static_cast<double>(count_of(tensor.shape));
    }
    return total;
}

std::string GuessedCall::identity() const {
    std::string text;
    for (const GuessedArgument& argument : arguments) {
        text += (argument.source == ShapeSource::Own ? "|!" : "|") + argument.same_as +
                (argument.start == OutputStart::Unwritten ? "" : "0");
        for (const GuessedTensor& tensor : argument.tensors) {
            text += static_cast<char>(tensor.dtype);
            text += yaml_list(tensor.shape) + tensor.format + join(tensor.range) + (tensor.arange ? "+" : "=");
            text += join(tensor.values);
        }
    }
    return text + join(attributes, "|");
}

std::int64_t count_of(const Extents& shape) {
    constexpr double kMost = 0x1p52;
    double count = 1;
    for (const std::int64_t extent : shape) count = std::clamp(count * static_cast<double>(extent), -kMost, kMost);
    return static_cast<std::int64_t>(count);
}

Extents integers_in(const std::string& yaml) {
    Extents integers;
    const char* const end = yaml.data() + yaml.size();
    for (const char* at = yaml.data(); at != end;) {
        std::int64_t integer = 0;
        const auto [next, error] = std::from_chars(at, end, integer);
        if (error == std::errc()) integers.push_back(integer);
        at = next == at ? at + 1 : next;
    }
    return integers;
}

std::vector<std::string> as_texts(const Extents& integers) {
    std::vector<std::string> texts;
    texts.reserve(integers.size());
    for (const std::int64_t integer : integers) texts.push_back(std::to_string(integer));
    return texts;
}

std::string yaml_list(const Extents& integers) { return "[" + join(as_texts(integers)) + "]"; }

void archive_members(Archive& archive, GuessedTensor& one) {
    archive(one.dtype, one.shape, one.format, one.range, one.values, one.arange);
}

void archive_members(Archive& archive, GuessedArgument& one) {
    archive(one.tensors, one.source, one.shipped, one.typed, one.same_as, one.start);
}

void archive_members(Archive& archive, GuessedCall& one) {
    archive(one.arguments, one.attributes, one.style, one.origin, one.exact);
}

}  // namespace ascsim
