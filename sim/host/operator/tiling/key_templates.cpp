// Each parameter takes its declared bits of the key, the first parameter the lowest.
#include "sim/host/operator/tiling/key_templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/build/kernel_types.h"
#include "sim/host/operator/data_types.h"
#include "sim/include/ascsim/host/key_template.h"
#include "sim/include/vendor/ascendc/host_api/tiling/template_argument.h"

namespace ascsim {
namespace {

using ascsim_host::KeyKind;

constexpr std::uint64_t kInvalidKey = ~std::uint64_t{0};
/// No kernel is built for more values than this, so a longer range is cut short.
constexpr std::size_t kMaxKeyValues = 1 << 16;

struct KeyField {
    KeyKind kind;
    std::string name;
    std::uint32_t bits;
    std::vector<std::uint64_t> values;
    /// Whether a selection has a value that we cannot read, and which may so be any.
    bool open = false;

    bool allows(std::uint64_t value) const {
        if (open) return true;
        const auto follows_tensor = [](std::uint64_t each) { return each >= ASCENDC_TPL_INPUT(0); };
        if (kind != KeyKind::Indexed && std::ranges::any_of(values, follows_tensor)) return true;
        return std::ranges::find(values, value) != values.end();
    }
};

using KeyFields = std::vector<KeyField>;

struct KeyLayout {
    std::string type;
    KeyFields fields;
    std::vector<KeyFields> combinations;
    /// Whether the list has an #if. Those test the kernel's macros, so host code sees only some of the combinations.
    bool partial = false;
};

/// Each file that includes the declaration adds a layout, and a project may have one for each generation of chips.
std::vector<KeyLayout> key_layouts;
std::optional<std::size_t> last_used_layout;

/// A mode comes first. Ranges are a count, then each one's two ends; single values follow them.
std::vector<std::uint64_t> expand_values(std::span<const std::uint64_t> words) {
    if (words.size() < 2) return {};
    if (words[0] == ASCENDC_TPL_UI_LIST) return {words.begin() + 1, words.end()};
    std::vector<std::uint64_t> values;
    std::size_t next = 2;
    for (std::uint64_t range = 0; range < words[1] && next + 1 < words.size(); ++range, next += 2) {
        for (auto value = words[next]; value <= words[next + 1] && values.size() < kMaxKeyValues; ++value) {
            values.push_back(value);
        }
    }
    values.insert(values.end(), words.begin() + static_cast<std::ptrdiff_t>(next), words.end());
    return values;
}

KeyFields key_fields(std::initializer_list<ascsim_host::KeyParameter> parameters) {
    KeyFields fields;
    for (const ascsim_host::KeyParameter& parameter : parameters) {
        const std::span words(parameter.values, parameter.count);
        fields.push_back(
            {parameter.kind, parameter.name, parameter.bits,
             parameter.kind == KeyKind::Indexed ? expand_values(words) : std::vector(words.begin(), words.end())});
    }
    return fields;
}

/// A number, a truth value, the name of a type or a format, or a sum of those as ASCENDC_TPL_INPUT gives.
std::optional<std::uint64_t> selected_value(std::string text) {
#define ASCSIM_NAMED_CODE(name, ...) NamedCode{"C_" #name, C_##name},
    using NamedCode = std::pair<std::string_view, std::uint64_t>;
    static const std::map<std::string_view, std::uint64_t> kNames{
        ASCSIM_DATA_TYPES(ASCSIM_NAMED_CODE) ASCSIM_FORMATS(ASCSIM_NAMED_CODE) NamedCode{"false", 0}, {"true", 1}};
#undef ASCSIM_NAMED_CODE
    std::erase_if(text, [](char c) { return c == '(' || c == ')' || c == ' '; });
    std::uint64_t sum = 0;
    for (const std::string& term : split(text, '+')) {
        char* rest = nullptr;
        const std::uint64_t number = std::strtoull(term.c_str(), &rest, 0);
        const bool is_number = rest != term.c_str() && std::strspn(rest, "uUlL") == std::strlen(rest);
        if (!is_number && !kNames.contains(term)) return std::nullopt;
        sum += is_number ? number : kNames.at(term);
    }
    return sum;
}

/// What lies between the braces of one group.
KeyField selected_field(const std::string& group) {
    static const std::map<std::string_view, KeyKind> kKinds{{"ascsimNumber", KeyKind::Number},
                                                            {"ascsimType", KeyKind::Type},
                                                            {"ascsimIndexed", KeyKind::Indexed},
                                                            {"ascsimKernelType", KeyKind::KernelType},
                                                            {"ascsimDeterministic", KeyKind::Deterministic},
                                                            {"ascsimStruct", KeyKind::Struct}};
    const std::size_t open = group.find('"');
    const std::size_t close = group.find('"', open + 1);
    KeyField field{kKinds.at(trim(group.substr(0, open))), group.substr(open + 1, close - open - 1), 0, {}};
    for (const std::string& word : split(group.substr(close + 1), ',')) {
        if (trim(word).empty()) continue;
        const std::optional<std::uint64_t> value = selected_value(word);
        if (value) field.values.push_back(*value);
        field.open = field.open || !value;
    }
    if (field.kind == KeyKind::Indexed) field.values = expand_values(field.values);
    return field;
}

std::vector<KeyFields> selected_combinations(const std::string& text) {
    constexpr std::string_view kCombination = "ascsimCombination";
    std::vector<KeyFields> combinations;
    for (std::size_t at = text.find("ascsim"); at != std::string::npos; at = text.find("ascsim", at + 1)) {
        if (text.compare(at, kCombination.size(), kCombination) == 0) {
            combinations.emplace_back();
        } else if (!combinations.empty()) {
            const std::size_t end = std::min(text.find('}', at), text.size());
            combinations.back().push_back(selected_field(text.substr(at, end - at)));
            at = end;
        }
    }
    return combinations;
}

/// An empty one if the host code lists none, as when they all depend on the kernel's macros.
std::optional<KeyFields> combination_with(const KeyLayout& layout, std::span<const std::uint64_t> values) {
    if (layout.combinations.empty()) return KeyFields{};
    const auto allows = [&](const KeyField& selected) {
        const auto declared = std::ranges::find(layout.fields, selected.name, &KeyField::name);
        return declared == layout.fields.end() || selected.allows(values[declared - layout.fields.begin()]);
    };
    // A combination that names the values comes before one that only may.
    for (const bool with_open : {false, true}) {
        for (const KeyFields& combination : layout.combinations) {
            if (!with_open && std::ranges::any_of(combination, &KeyField::open)) continue;
            if (std::ranges::all_of(combination, allows)) return combination;
        }
    }
    return layout.partial ? std::optional(KeyFields{}) : std::nullopt;
}

std::optional<std::vector<std::uint64_t>> unpack_key(const KeyLayout& layout, std::uint64_t key) {
    std::vector<std::uint64_t> values;
    for (const KeyField& field : layout.fields) {
        const std::uint64_t rest = field.bits < 64 ? key >> field.bits : 0;
        const std::uint64_t code = field.bits < 64 ? key - (rest << field.bits) : key;
        if (field.kind == KeyKind::Indexed ? code >= field.values.size() : !field.allows(code)) return std::nullopt;
        values.push_back(field.kind == KeyKind::Indexed ? field.values[code] : code);
        key = rest;
    }
    return key == 0 ? std::optional(values) : std::nullopt;
}

/// The key, or else why there is none. As in the toolkit, further values are dropped, and missing ones leave zero bits.
std::pair<std::uint64_t, std::string> pack_key(const KeyLayout& layout, std::vector<std::uint64_t> values) {
    for (std::size_t i = values.size(); i < layout.fields.size(); ++i) {
        const KeyField& field = layout.fields[i];
        values.push_back(field.kind == KeyKind::Indexed && !field.values.empty() ? field.values.front() : 0);
    }
    values.resize(layout.fields.size());
    std::uint64_t key = 0;
    std::uint32_t shift = 0;
    std::vector<std::string> settings;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const KeyField& field = layout.fields[i];
        settings.push_back(fmt::format("{} = {}", field.name, values[i]));
        if (!field.allows(values[i])) return {kInvalidKey, "ASCENDC_TPL_ARGS_DECL does not declare " + settings.back()};
        const auto position = std::ranges::find(field.values, values[i]) - field.values.begin();
        if (shift < 64)
            key |= (field.kind == KeyKind::Indexed ? static_cast<std::uint64_t>(position) : values[i]) << shift;
        shift += field.bits;
    }
    if (!combination_with(layout, values))
        return {kInvalidKey, "ASCENDC_TPL_SEL lists no kernel for " + join(settings)};
    return {key, ""};
}

/// Whether two operators put each value in the same bits of their keys.
bool packs_alike(const KeyLayout& a, const KeyLayout& b) {
    const auto alike = [](const KeyField& x, const KeyField& y) {
        return x.name == y.name && x.kind == y.kind && x.bits == y.bits &&
               (x.kind != KeyKind::Indexed || x.values == y.values);
    };
    return a.type != b.type && std::ranges::equal(a.fields, b.fields, alike);
}

std::optional<KernelType> kernel_type_of(std::uint64_t code) {
    const KernelTypeRow* row = find_kernel_type(&KernelTypeRow::template_code, code);
    return row != nullptr ? std::optional(row->type) : std::nullopt;
}

const KeyLayout& layout_for(const std::string& operator_type) {
    if (last_used_layout) return key_layouts[*last_used_layout];
    const auto found = std::ranges::find(key_layouts, operator_type, &KeyLayout::type);
    return found == key_layouts.end() ? key_layouts.front() : *found;
}

}  // namespace

bool has_key_template() { return !key_layouts.empty(); }

std::optional<KeyInstance> instantiate_key(const std::string& operator_type, std::uint64_t key) {
    const KeyLayout& layout = layout_for(operator_type);
    const auto values = unpack_key(layout, key);
    const auto combination = values ? combination_with(layout, *values) : std::nullopt;
    if (!values || !combination) return std::nullopt;

    KeyInstance instance;
    for (const KeyField& note : *combination) {
        if (note.kind == KeyKind::Struct) instance.tiling_struct = note.name;
        if (note.values.empty()) continue;
        if (note.kind == KeyKind::KernelType) instance.type = kernel_type_of(note.values.front());
        if (note.kind == KeyKind::Deterministic) instance.deterministic = note.values == std::vector<std::uint64_t>{1};
    }
    for (std::size_t i = 0; i < values->size(); ++i) {
        const std::uint64_t value = (*values)[i];
        const KeyKind kind = layout.fields[i].kind;
        if (kind == KeyKind::KernelType) instance.type = kernel_type_of(value);
        instance.arguments.push_back(kind == KeyKind::Type ? kernel_type_name(static_cast<ge::DataType>(value))
                                                           : std::to_string(value));
    }
    return instance;
}

}  // namespace ascsim

namespace ascsim_host {

KeyTemplate::KeyTemplate(const char* type, std::initializer_list<KeyParameter> parameters)
    : number_(ascsim::key_layouts.size()) {
    ascsim::key_layouts.push_back({type, ascsim::key_fields(parameters)});
}

bool KeyTemplate::Select(const char* file, const char* combinations) const {
    const std::string text = std::filesystem::exists(file) ? ascsim::read_file(file) : "";
    ascsim::key_layouts[number_].partial = text.find("#if", text.find("ASCENDC_TPL_SEL(")) != std::string::npos;
    std::ranges::move(ascsim::selected_combinations(combinations),
                      std::back_inserter(ascsim::key_layouts[number_].combinations));
    return true;
}

uint64_t KeyTemplate::Encode(const char* file, int line, std::initializer_list<uint64_t> values) const {
    ascsim::last_used_layout = number_;
    const auto [key, problem] = ascsim::pack_key(ascsim::key_layouts[number_], values);
    // A tiling function that two operators share makes the keys of both with the declaration of one.
    for (std::size_t other = 0; !problem.empty() && other < ascsim::key_layouts.size(); ++other) {
        if (!ascsim::packs_alike(ascsim::key_layouts[other], ascsim::key_layouts[number_])) continue;
        const auto [others_key, others_problem] = ascsim::pack_key(ascsim::key_layouts[other], values);
        if (!others_problem.empty()) continue;
        ascsim::last_used_layout = other;
        return others_key;
    }
    if (!problem.empty()) Log(Level::Error, file, line, "%s", problem.c_str());
    return key;
}

}  // namespace ascsim_host
