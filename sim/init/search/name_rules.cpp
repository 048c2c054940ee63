#include "sim/init/search/name_rules.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// It applies to a name that has one of its words. Words that an underscore joins must follow each other.
template <class Meaning>
struct NameRule {
    const char* words;
    Meaning meaning;
};

using RoleRule = NameRule<TensorRole>;

/// In each table the first row that applies wins.
constexpr std::array kIntegerRules{
    RoleRule{"scale scales zero_point zero_points bias quant_offset", TensorRole::PerColumn},
    RoleRule{"cu indptr ptr offsets start_loc", TensorRole::Offsets},
    RoleRule{"group_list cumsum qlen kvlen q_len end_loc expert_tokens", TensorRole::GroupEnds},
    RoleRule{"group_index group_idx token_num cnt counts", TensorRole::GroupSizes},
    RoleRule{"perm", TensorRole::AxisOrder},
    RoleRule{"axis axes dim dims dimension", TensorRole::Axes},
    RoleRule{"pad pads padding paddings", TensorRole::Paddings},
    RoleRule{"begin start starts offset", TensorRole::Starts},
    RoleRule{"stride strides multiples", TensorRole::Strides},
    RoleRule{"len lens length lengths seqlen seqlens seqused", TensorRole::Lengths},
    RoleRule{"shape shapes size sizes bounds end ends", TensorRole::Sizes},
    RoleRule{"block_table block_tables page_table", TensorRole::BlockTable},
    RoleRule{"row_idx row_index slot mapping table tables permute pos_idx cache_index", TensorRole::Permutation},
    RoleRule{"sorted", TensorRole::SortedIndex},
    RoleRule{"index indices indice idx ids id pos position positions target targets label labels argmax tokens",
             TensorRole::Index},
    RoleRule{"k n num count step steps depth repeat repeats times seed", TensorRole::Count},
    RoleRule{"x y input inputs self other value values var update updates src dst data", TensorRole::Data}};

constexpr std::array kRealRules{
    RoleRule{"lr eps epsilon alpha momentum decay power scalar scalars step threshold", TensorRole::Single},
    RoleRule{"mean rstd", TensorRole::PerRow},
    RoleRule{"gamma beta bias scale scales smooth zero_points offset", TensorRole::PerColumn}};

constexpr std::array kPositiveRules{
    NameRule<bool>{"var variance rstd std invstd scale scales lr eps epsilon power decay prob probs p v accum", true}};

constexpr std::array kIntegerAttributeRules{
    NameRule<int>{"head_dim block_size", 128},
    NameRule<int>{"dim axis axes dimension mode type dtype format seed offset pad start begin diagonal id keepdims", 0},
    NameRule<int>{"stride step world", 1}, NameRule<int>{"size length end rows cols depth n m steps", 16}};

template <class Meaning, std::size_t kCount>
Meaning meaning_of(const std::string& name, const std::array<NameRule<Meaning>, kCount>& rules, Meaning otherwise) {
    const std::string joined = "_" + join(words_of(name), "_") + "_";
    for (const NameRule<Meaning>& rule : rules) {
        for (const std::string& word : split(rule.words, ' ')) {
            if (joined.find("_" + word + "_") != std::string::npos) return rule.meaning;
        }
    }
    return otherwise;
}

Extents guess_integer_list(const std::string& name, const Extents& main) {
    enum class Kind : std::uint8_t { Window, Steps, Zeros, Axis, Order, Shape, One };
    constexpr std::array kRules{NameRule<Kind>{"ksize ksizes kernel window output_size", Kind::Window},
                                NameRule<Kind>{"stride strides dilation dilations rates", Kind::Steps},
                                NameRule<Kind>{"pad pads padding paddings", Kind::Zeros},
                                NameRule<Kind>{"axis axes dim dims", Kind::Axis},
                                NameRule<Kind>{"perm", Kind::Order},
                                NameRule<Kind>{"shape size", Kind::Shape}};
    // The axes after the batch and the channels.
    const std::size_t spatial = std::max<std::size_t>(main.size(), 3) - 2;
    Extents order(main.size());
    std::iota(order.begin(), order.end(), 0);
    switch (meaning_of(name, kRules, Kind::One)) {
        case Kind::Window: return Extents(spatial, 2);
        case Kind::Steps: return Extents(spatial, 1);
        case Kind::Zeros: return Extents(spatial, 0);
        case Kind::Axis: return {0};
        case Kind::Order: return order;
        case Kind::Shape: return main;
        case Kind::One: break;
    }
    return {1};
}

}  // namespace

std::vector<std::string> words_of(const std::string& name) {
    std::vector<std::string> words{""};
    unsigned char before = '_';
    for (const unsigned char c : name) {
        const bool is_letter = std::isalpha(c) != 0;
        if (!is_letter || (std::isupper(c) != 0 && std::islower(before) != 0)) words.emplace_back();
        if (is_letter) words.back() += static_cast<char>(std::tolower(c));
        before = c;
    }
    std::erase(words, "");
    return words;
}

TensorRole role_of(const TensorOutline& tensor, DType dtype, bool beside_reals) {
    const bool is_data = is_real(part_of(dtype)) || bits_of(dtype) < 32;
    if (tensor.list) {
        const bool indexes = !is_data && meaning_of(tensor.name, kIntegerRules, TensorRole::Data) == TensorRole::Index;
        return indexes ? TensorRole::Index : TensorRole::Data;
    }
    if (is_data) return tensor.scalar ? TensorRole::Single : meaning_of(tensor.name, kRealRules, TensorRole::Data);
    const TensorRole unknown = tensor.scalar || tensor.read_by_host ? TensorRole::Count
                               : beside_reals && tensor.input       ? TensorRole::Index
                                                                    : TensorRole::Data;
    const TensorRole role = meaning_of(tensor.name, kIntegerRules, unknown);
    if (role != TensorRole::Data || tensor.scalar) return tensor.scalar ? TensorRole::Count : role;
    return meaning_of(tensor.name, kRealRules, TensorRole::Data);
}

bool suggests_positive(const std::string& name) { return meaning_of(name, kPositiveRules, false); }

Extents shape_for(TensorRole role, const Extents& main) {
    constexpr std::int64_t kGroups = 4;
    if (main.empty()) return role == TensorRole::Data ? main : Extents{1};
    Extents per_row = main;
    per_row.back() = 1;
    switch (role) {
        case TensorRole::Data: return main;
        case TensorRole::Single:
        case TensorRole::Axes:
        case TensorRole::Count: return {1};
        case TensorRole::PerColumn: return {main.back()};
        case TensorRole::PerRow: return per_row;
        case TensorRole::Index:
        case TensorRole::SortedIndex:
        case TensorRole::BlockTable:
        case TensorRole::Permutation: return {main.front()};
        case TensorRole::AxisOrder:
        case TensorRole::Sizes:
        case TensorRole::Starts:
        case TensorRole::Strides: return {std::ssize(main)};
        case TensorRole::Paddings: return {2 * std::ssize(main)};
        case TensorRole::Offsets: return {kGroups + 1};
        case TensorRole::Lengths: return {main.size() > 2 ? main.front() : kGroups};
        case TensorRole::GroupEnds:
        case TensorRole::GroupSizes: break;
    }
    return {kGroups};
}

std::string guess_attribute(const AttributeOutline& attribute, const Extents& main,
                            const std::vector<std::string>& words) {
    switch (attribute.kind) {
        case AttributeType::Int: return std::to_string(meaning_of(attribute.name, kIntegerAttributeRules, 4));
        case AttributeType::ListInt: return yaml_list(guess_integer_list(attribute.name, main));
        case AttributeType::ListFloat: return "[1.0]";
        case AttributeType::String: return words.empty() ? attribute.value : '"' + words.front() + '"';
        default: return attribute.value;
    }
}

}  // namespace ascsim
