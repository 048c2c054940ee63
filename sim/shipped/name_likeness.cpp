#include "sim/shipped/name_likeness.h"

#include <algorithm>
#include <array>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// PyTorch's words, which the interfaces use, and those of graph operators.
constexpr std::array kSynonyms{
    " self input x inputx x1 features var ",
    " other x2 mat2 ",
    " gradoutput gradout gradoutputs dy grad grads gradients grady ygrad dout ",
    " out output y result ",
    " gradinput gradin dx gradx xgrad backprops ",
    " index indices indice argmax ",
    " dim dims axis axes dimension ",
    " keepdim keepdims ",
    " eps epsilon ",
    " weight gamma ",
    " bias beta ",
    " src source updates ",
    " kernelsize ksize ",
    " stride strides ",
    " padding paddings pads pad ",
    " dilation dilations ",
    " group groups numgroups ",
    " target targets labels ",
};
constexpr std::size_t kShortestPart = 3;

std::string plain_name(const std::string& name) {
    std::string letters = to_lower(name);
    std::erase(letters, '_');
    for (const std::string_view suffix : {"optional", "ref", "tensor"}) {
        if (letters.size() > suffix.size() && letters.ends_with(suffix)) letters.resize(letters.size() - suffix.size());
    }
    return letters;
}

/// Whether the longer name has one letter more, as a long name that is misspelt may.
bool is_misspelling(const std::string& shorter, std::string longer) {
    constexpr std::size_t kShortest = 9;
    if (shorter.size() < kShortest || longer.size() != shorter.size() + 1) return false;
    const auto extra = std::ranges::mismatch(shorter, longer).in2;
    if (extra == longer.begin() || extra + 1 == longer.end() || *extra < 'a') return false;
    longer.erase(extra);
    return longer == shorter;
}

}  // namespace

Likeness likeness_of(const std::string& first, const std::string& second) {
    const std::string a = plain_name(first);
    const std::string b = plain_name(second);
    if (a.empty() || b.empty()) return Likeness::None;
    if (a == b) return Likeness::Same;
    const auto has_both = [&](std::string_view words) {
        return words.find(" " + a + " ") != std::string::npos && words.find(" " + b + " ") != std::string::npos;
    };
    if (a == b + "s" || b == a + "s" || std::ranges::any_of(kSynonyms, has_both)) return Likeness::Synonym;
    if (is_misspelling(a, b) || is_misspelling(b, a)) return Likeness::Part;
    const bool part = a.find(b) != std::string::npos || b.find(a) != std::string::npos;
    return part && std::min(a.size(), b.size()) >= kShortestPart ? Likeness::Part : Likeness::None;
}

}  // namespace ascsim
