#include "sim/config/chip_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/config/chip_keys.h"
#include "sim/config/file_format.h"
#include "sim/config/run_spec.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxExtendsChain = 8;

/// The families that projects declare, less the word "ascend", each with its usual member.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kFamilyMembers{{{"910b", kDefaultChip},
                                                                                       {"910_93", "910_9382"},
                                                                                       {"310b", "310B1"},
                                                                                       {"310p", "310P3"},
                                                                                       {"910", "910A"},
                                                                                       {"950", "950PR_9589"},
                                                                                       {"910_95", "950PR_9589"}}};

fs::path built_in_chip_file(std::string_view name) { return resource_dir() / "chips" / fmt::format("{}.yaml", name); }

const Value& default_chip_document() {
    static const Value document = load_yaml_file(built_in_chip_file(kDefaultChip));
    return document;
}

/// An error about a chip's name or file, which need not come from a file.
Error chip_name_error(const Value& name, std::string message, std::string hint = {}, Code code = Code::InvalidInput) {
    Error error(code, std::move(message), {}, std::move(hint));
    if (!name.where.file.empty()) error.diagnostic.locations.push_back(name.where);
    return error;
}

fs::path locate_chip(const Value& name, const fs::path& folder) {
    if (names_chip_file(name, folder)) return resolve_path(name, folder);
    std::string bare = to_lower(trim(name.text));
    if (bare.starts_with("ascend")) bare.erase(0, bare.find_first_not_of(" _-", std::string_view("ascend").size()));
    const std::vector<std::string> chips = list_chips();
    for (const std::string& chip : chips) {
        if (equal_ignoring_case(chip, bare)) return built_in_chip_file(chip);
    }
    for (const auto& [family, member] : kFamilyMembers) {
        if (family == bare) return built_in_chip_file(member);
    }
    throw chip_name_error(name, fmt::format("unknown chip '{}'; the chips are {}", name.text, join(chips)),
                          "for another chip, give the path of a chip file");
}

/// Groups merge key by key. Anything else, an annotated value included, is replaced whole.
void merge_chip(Value& base, Value change) {
    if (!base.is_map() || !change.is_map() || is_annotated(base) || is_annotated(change)) {
        base = std::move(change);
        return;
    }
    for (Value& member : change.items) {
        if (Value* existing = base.find(member.name)) {
            merge_chip(*existing, std::move(member));
        } else {
            base.items.push_back(std::move(member));
        }
    }
}

Value load_chip_document(const Value& name, const fs::path& folder, std::vector<fs::path> chain) {
    const fs::path file = locate_chip(name, folder);
    if (file == built_in_chip_file(kDefaultChip)) return default_chip_document();
    if (std::ranges::find(chain, file) != chain.end())
        throw chip_name_error(name, fmt::format("extends: {} extends itself", file.filename().string()));
    if (chain.size() == kMaxExtendsChain)
        throw name.error(fmt::format("the chain of `extends` is over the limit of {} files", kMaxExtendsChain), {},
                         Code::Limit);
    chain.push_back(file);

    Value document = load_yaml_file(file, name.where);
    if (!document.is_map()) throw document.expected("a chip file, with keys such as extends or cores");
    check_format_version(document);
    if (document.given("extends") == nullptr) {
        if (document.given("name") == nullptr)
            set_at_path(document, {.kind = Value::Kind::Scalar, .name = "name", .text = to_utf8(file.stem().string())});
        return document;
    }
    Value merged = load_chip_document(document.at("extends"), file.parent_path(), std::move(chain));
    document.erase("extends");
    merge_chip(merged, std::move(document));
    return merged;
}

/// A value that is changed loses the note of its source, and a path may lead into it: vector.binary.0.
void drop_annotation_on_path(Value& document, const std::string& path) {
    Value* node = &document;
    for (const std::string& step : split(path.substr(0, path.find('[')), '.')) {
        node = node->find(step);
        if (node == nullptr) return;
        const Value* inner = node->find("value");
        if (inner == nullptr) continue;
        Value plain = *inner;
        plain.name = node->name;
        plain.path = node->path;
        *node = std::move(plain);
    }
}

void change_chip(Value& document, Value change) {
    if (change.name.ends_with(".value")) change.name.resize(change.name.rfind('.'));
    if (change.name == "extends") throw change.error("choose the chip with --chip");
    drop_annotation_on_path(document, change.name);
    if (!change.is_map() || is_annotated(change)) {
        set_at_path(document, std::move(change));
        return;
    }
    for (Value& member : change.items) {
        member.name = change.name + "." + member.name;
        change_chip(document, std::move(member));
    }
}

ChipReader open_chip(const Value& name, const std::vector<Value>& changes) {
    Value document = load_chip_document(name, fs::absolute(".").parent_path(), {});
    for (const Value& change : changes) change_chip(document, change);
    check_format_version(document);
    return {std::move(document), default_chip_document()};
}

ChipReader open_chip(const std::string& name, const std::vector<Override>& overrides) {
    constexpr std::string_view kPrefix = "chip.";
    std::vector<Value> changes;
    for (const Override& change : overrides) {
        if (change.key.starts_with(kPrefix))
            changes.push_back(value_of({change.key.substr(kPrefix.size()), change.value}));
    }
    return open_chip({.kind = Value::Kind::Scalar, .text = name, .path = "chip"}, changes);
}

/// What a chip holds and is called, as opposed to how fast it is.
constexpr std::array<std::string_view, 14> kUntimedChipKeys{
    "version",   "name",    "soc",         "description",      "calibrated", "npu_arch", "cce_aicore",
    "event_ids", "inf_nan", "reserved_ub", "system_workspace", "buffers",    "capacity", "ranges"};

void collect_timing(const Value& value, const std::string& path, std::map<std::string, std::string>& timing) {
    const Value& plain = is_annotated(value) ? value.at("value") : value;
    std::vector<std::string> numbers;
    for (const Value& member : plain.items) {
        if (plain.is_list()) {
            numbers.push_back(member.text);
        } else if (std::ranges::count(kUntimedChipKeys, member.name) == 0) {
            collect_timing(member, path.empty() ? member.name : path + "." + member.name, timing);
        }
    }
    if (!plain.is_map()) timing[path] = plain.is_list() ? "[" + join(numbers) + "]" : plain.text;
}

/// Reads the chip, and finds where its timing differs from that of the chip whose `calibrated` it has: the built-in one
/// of its name, or else the one in the file that gives the key.
ChipSpec read_changed_chip(ChipReader reader) {
    ChipSpec chip = read_chip(reader);
    const Value* claim = reader.document().given("calibrated");
    const std::string claimant = claim == nullptr ? "" : claim->where.file;
    const std::string origin = std::ranges::count(list_chips(), chip.name) > 0 ? chip.name : claimant;
    if (origin.empty()) return chip;
    std::map<std::string, std::string> before;
    std::map<std::string, std::string> after;
    collect_timing(default_chip_document(), "", before);
    collect_timing(open_chip(origin, std::vector<Override>{}).document(), "", before);
    collect_timing(reader.document(), "", after);
    std::vector<std::string> changes;
    for (const auto& [key, text] : after) {
        if (before[key] != text) changes.push_back(fmt::format("{}: {}", key, text));
    }
    chip.timing_changes = join(changes);
    return chip;
}

}  // namespace

ChipSpec load_chip(const std::string& name_or_file, const std::vector<Override>& overrides) {
    return read_changed_chip(open_chip(name_or_file, overrides));
}

ChipSpec load_chip(const RunSpec& run) {
    const Value* given = run.document.find("chip");
    const Value name{.kind = Value::Kind::Scalar,
                     .text = run.chip,
                     .path = "chip",
                     .where = given != nullptr ? given->where : Location{}};
    return read_changed_chip(open_chip(name, run.chip_changes));
}

std::vector<std::string> list_chips() {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(resource_dir() / "chips")) {
        if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem());
    }
    std::ranges::sort(names);
    return names;
}

std::string format_chip_file(const std::string& name_or_file, const std::vector<Override>& overrides) {
    ChipReader reader = open_chip(name_or_file, overrides);
    const ChipSpec chip = read_chip(reader);
    Value document = reader.document();
    if (chip.coupled()) document.find("cores")->erase("cube");
    document.erase("version");
    std::string remarks;
    for (const std::string& sentence : chip.retired_keys) remarks += fmt::format("# {}\n", sentence);
    return fmt::format("{}version: {}\n{}", remarks, kFormatVersion, format_yaml(document));
}

}  // namespace ascsim
