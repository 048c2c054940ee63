#include "sim/config/run_spec.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/text.h"
#include "sim/config/file_format.h"
#include "sim/config/params.h"
#include "sim/config/tensor_reader.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

/// A run's chip is a name, or a map of `extends` and changes. This is the name in either case.
Value* chip_name_in(Value& document) {
    Value* chip = document.find("chip");
    return chip != nullptr && chip->is_map() ? chip->find("extends") : chip;
}

/// A change to the chip is kept under its dotted path, since only the chip file can say what the path leads through.
void override_chip(Value& document, Value change) {
    if (document.find("chip") == nullptr) set_at_path(document, {.name = "chip"});
    Value& chip = *document.find("chip");
    if (!chip.is_map()) {
        Value base = std::exchange(chip, {.kind = Value::Kind::Map, .name = "chip", .path = "chip"});
        base.name = "extends";
        if (!base.is_null()) chip.items.push_back(std::move(base));
    }
    change.name = change.name == "chip" ? "extends" : change.name.substr(std::string_view("chip.").size());
    if (change.name.empty()) throw change.error("a part of the key is empty");
    chip.erase(change.name);
    chip.items.push_back(std::move(change));
}

void override_key(Value& document, const Override& change) {
    Value value = value_of(change);
    const Value* chip = document.find("chip");
    if (value.name.starts_with("chip.") ||
        (value.name == "chip" && value.is_scalar() && chip != nullptr && chip->is_map())) {
        override_chip(document, std::move(value));
    } else {
        set_at_path(document, std::move(value));
    }
}

/// The value itself, or the elements if it is a list.
std::span<Value> one_or_many(Value* value) {
    if (value == nullptr || value->is_null()) return {};
    return value->is_list() ? std::span(value->items) : std::span(value, 1);
}

std::vector<Value*> tensor_maps(Value& document) {
    std::vector<Value*> maps;
    if (Value* tensors = document.find("tensors")) {
        for (Value& entry : tensors->items) {
            for (Value& tensor : one_or_many(&entry)) maps.push_back(&tensor);
        }
    }
    return maps;
}

/// The values that name a file or a folder.
std::vector<Value*> path_values(Value& document) {
    std::vector<Value*> paths{document.find("kernel"), document.find("reference")};
    for (const char* key : {"include_dirs", "host_sources"}) {
        for (Value& path : one_or_many(document.find(key))) paths.push_back(&path);
    }
    for (Value* tensor : tensor_maps(document))
        paths.insert(paths.end(), {tensor->find("file"), tensor->find("expect")});
    std::erase_if(paths, [](const Value* path) { return path == nullptr || path->is_null(); });
    return paths;
}

/// Makes a path absolute, and leaves the parameters in it.
void anchor_path(Value& path, const fs::path& folder, Params& params) {
    Value expanded = path;
    params.expand(expanded, Fractions::Allow);
    const fs::path resolved = resolve_path(expanded, folder);
    if (expanded.text == path.text) {
        path.text = escape_dollars(resolved);
    } else if (fs::path(expanded.text).is_relative()) {
        path.text = escape_dollars(base_folder(path, folder)) + "/" + path.text;
    }
}

void anchor_paths(Value& document, const fs::path& folder, Params& params) {
    for (Value* path : path_values(document)) anchor_path(*path, folder, params);
    Value* chip = chip_name_in(document);
    if (chip == nullptr || chip->is_null()) return;
    Value expanded = *chip;
    params.expand(expanded, Fractions::Allow);
    if (names_chip_file(expanded, folder)) anchor_path(*chip, folder, params);
}

/// An override of a parameter that the file never mentions is a misspelling, and would silently change nothing.
void refuse_idle_params(const Params& params, const std::vector<std::string>& declared) {
    for (const Value& param : params.values().items) {
        if (!params.was_used(param.name) && std::ranges::find(declared, param.name) == declared.end())
            throw param.error("the run file has no such parameter", suggest_name(param.name, declared));
    }
}

enum class PathKind : std::uint8_t { File, Folder, Either };

fs::path existing_path(const Value& value, PathKind kind) {
    fs::path path = value.text;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) throw value.error(fmt::format("cannot find {}: {}", value.text, error.message()));
    if (kind == PathKind::Folder && !fs::is_directory(status)) throw value.error(value.text + " is not a folder");
    if (!fs::is_regular_file(status) && (kind == PathKind::File || !fs::is_directory(status)))
        throw value.error(value.text + " is not a file");
    return path;
}

void read_sources(Value& document, RunSpec& run) {
    run.kernel = existing_path(document.at("kernel"), PathKind::Either);
    for (const Value& folder : one_or_many(document.find("include_dirs")))
        run.include_dirs.push_back(existing_path(folder, PathKind::Folder));
    for (const Value& source : one_or_many(document.find("host_sources")))
        run.host_sources.push_back(existing_path(source, PathKind::File));
    if (const Value* reference = document.given("reference")) run.reference = existing_path(*reference, PathKind::File);
    if (const Value* entry = document.given("entry")) run.entry = trim(entry->as_text());
}

void read_chip_choice(Value& document, RunSpec& run) {
    if (const Value* name = chip_name_in(document); name != nullptr && !name->is_null()) run.chip = name->as_text();
    if (Value* chip = document.find("chip"); chip != nullptr && chip->is_map()) {
        chip->erase("extends");
        run.chip_changes = chip->items;
    }
}

void read_launch(const Value& document, RunSpec& run) {
    if (const Value* blocks = document.given("block_dim")) {
        if (blocks->number() > kMaxBlockDim)
            throw blocks->error(fmt::format("{} is over the limit of {} blocks", blocks->text, kMaxBlockDim), {},
                                Code::Limit);
        run.block_dim = blocks->as_integer(1, kMaxBlockDim);
    }
    if (const Value* threads = document.given("threads")) {
        if (threads->is_list() && (threads->items.empty() || threads->items.size() > 3))
            throw threads->expected("a number, or a list of up to three");
        run.threads = {1, 1, 1};
        for (std::size_t each = 0; each < (threads->is_list() ? threads->items.size() : 1); ++each) {
            const Value& extent = threads->is_list() ? threads->items[each] : *threads;
            (*run.threads)[each] = static_cast<std::uint32_t>(extent.as_integer(1, kMaxBlockDim));
        }
    }
    if (const Value* dynamic = document.given("dynamic_ub")) run.dynamic_ub = Bytes(dynamic->as_size(0, 1 << 30));
    if (const Value* workspace = document.given("workspace")) {
        run.workspace = Bytes(workspace->as_size(0, std::int64_t{1} << 62));
        if (run.workspace > Bytes(kMaxTensorBytes)) {
            throw workspace->error(
                fmt::format("{} is over the limit of {} GiB", workspace->text, kMaxTensorBytes >> 30), {}, Code::Limit);
        }
    }
    if (const Value* key = document.given("tiling_key")) run.tiling_key = key->as_unsigned();
    if (const Value* type = document.given("kernel_type")) run.kernel_type = type->as_text();
    if (const Value* l2 = document.given("l2")) run.warm_l2 = l2->as_choice({"cold", "warm"}) == 1;
    if (const Value* auto_sync = document.given("auto_sync")) run.auto_sync = auto_sync->as_boolean();
    if (const Value* guessed = document.given("guessed")) run.guessed = guessed->as_boolean();
    if (const Value* seed = document.given("seed")) run.seed = seed->as_unsigned();
}

Define read_define(const Value& define) {
    const std::string_view name = define.name;
    if (!is_identifier(name.ends_with(')') ? name.substr(0, name.find('(')) : name)) {
        throw define.error("a macro's name must be an identifier",
                           "write {NAME: value}, with an ASCII colon and a space after it");
    }
    if (define.is_null()) return {define.name, "1"};
    if (!define.is_scalar()) throw define.expected("a single value");
    const std::string text(trim(define.text));
    if (text.find_first_of("\r\n") != std::string::npos) throw define.error("a macro's value must be on one line");
    const bool boolean = equal_ignoring_case(text, "true") || equal_ignoring_case(text, "false");
    return {define.name, boolean && !define.quoted ? to_lower(text) : text};
}

Suppression read_suppression(const Value& entry) {
    if (!entry.is_scalar()) entry.allow_keys({"code", "at", "reason"});
    const Value& code = entry.is_scalar() ? entry : entry.at("code");
    std::vector<std::string> names;
    for (std::size_t each = 0; each < kCodeCount; ++each) names.emplace_back(name_of(static_cast<Code>(each)));
    const std::optional<Code> parsed = parse_code(to_lower(trim(code.as_text())));
    if (!parsed) throw code.error(fmt::format("unknown code '{}'", code.text), suggest_name(code.text, names));

    Suppression suppression{*parsed};
    const Value* at = entry.given("at");
    if (at == nullptr) return suppression;
    std::string file(trim(at->as_text()));
    if (const std::size_t colon = file.rfind(':'); colon != std::string::npos) {
        const auto line = Value{.kind = Value::Kind::Scalar, .text = file.substr(colon + 1)}.integer();
        if (!line || *line < 1 || *line > INT32_MAX) throw at->error("expected FILE or FILE:LINE, as in add.cpp:44");
        suppression.line = static_cast<int>(*line);
        file.resize(colon);
    }
    // A suppression matches the end of a path, to which leading dots add nothing.
    std::ranges::replace(file, '\\', '/');
    suppression.file = fs::path(file).lexically_normal();
    while (suppression.file.starts_with("../")) suppression.file.erase(0, 3);
    if (suppression.file.empty()) throw at->error("expected FILE or FILE:LINE, as in add.cpp:44");
    return suppression;
}

/// Fields, arguments and attributes become names in C++.
void require_named_members(const Value& value) {
    for (const Value& item : value.items) {
        if (value.is_map() && !is_identifier(item.name))
            throw item.error("a name must be an identifier",
                             "write {name: value}, with an ASCII colon and a space after it");
        if (item.is_null()) throw item.expected("a value");
        require_named_members(item);
    }
}

Value take_named_values(Value& document, std::string_view key) {
    Value* values = document.find(key);
    if (values == nullptr) return {.name = std::string(key), .path = std::string(key), .where = document.where};
    if (key == "attrs" && values->is_list()) {
        for (const Value& item : values->items) require_named_members(item);
        return std::move(*values);
    }
    values->as_map();
    require_named_members(*values);
    return std::move(*values);
}

/// A check that is asked for and cannot happen would leave a wrong kernel with the status ok.
void refuse_idle_checks(const Value& document, const RunSpec& run) {
    // Whoever removes a check on the command line knows that its tolerances are left over.
    const auto is_removed = [](const Value& map, std::string_view key) {
        return map.find(key) != nullptr && map.find(key)->is_null() && map.find(key)->where.file.empty();
    };
    for (const TensorSpec* tensor : run.all_tensors()) {
        const Value& map = tensor->source;
        const Value* tolerance = map.given(tensor->rtol ? "rtol" : "atol");
        const bool compared = !tensor->formula.empty() || !tensor->expect.empty() || !run.reference.empty();
        if (tolerance == nullptr || (tensor->output && compared)) continue;
        if (is_removed(map, "formula") || is_removed(map, "expect") || is_removed(document, "reference")) continue;
        if (!compared) {
            throw tolerance->error(fmt::format("there is nothing to compare {} with", tensor->name),
                                   "give it formula or expect, or give the run a reference");
        }
        throw tolerance->error(fmt::format("{} is not an output, so it would not be checked", tensor->name),
                               "add output: true");
    }
    if (!run.reference.empty() && std::ranges::none_of(run.tensors, &TensorArgument::output)) {
        throw document.at("reference")
            .error("no tensor is an output, so the script would check nothing",
                   "add output: true to each tensor that the kernel writes");
    }
}

void read_expanded(Value document, RunSpec& run) {
    read_launch(document, run);
    read_chip_choice(document, run);
    if (const Value* defines = document.find("defines")) {
        for (const Value& define : defines->as_map()) run.defines.push_back(read_define(define));
    }
    run.tiling = take_named_values(document, "tiling");
    run.args = take_named_values(document, "args");
    run.attrs = take_named_values(document, "attrs");
    for (const Value& entry : one_or_many(document.find("suppress"))) run.suppress.push_back(read_suppression(entry));
    if (const Value* tensors = document.find("tensors")) run.tensors = read_tensors(*tensors);
    read_sources(document, run);
    if (!fs::is_directory(run.kernel)) {
        for (const TensorSpec* tensor : run.all_tensors()) tensor->require_complete();
    }
    refuse_idle_checks(document, run);
}

}  // namespace

std::string TensorSpec::element_name(std::int64_t position) const {
    std::vector<std::string> index(shape.size());
    for (std::size_t axis = index.size(); axis-- > 0; position /= shape[axis])
        index[axis] = std::to_string(position % shape[axis]);
    return index.empty() ? name : fmt::format("{}[{}]", name, join(index));
}

void TensorSpec::require_complete() const {
    if (dtype == DType::None) source.at("dtype");
    if (shape_is_open) source.at("shape");
}

TensorSpec TensorSpec::parts() const {
    TensorSpec real = *this;
    real.dtype = part_of(dtype);
    if (is_complex(dtype)) real.shape.push_back(2);
    return real;
}

Location RunSpec::where(std::string_view key) const {
    const Value* value = document.find(key);
    return value != nullptr && !value->where.file.empty() ? value->where : Location{file, 0};
}

std::vector<const TensorSpec*> RunSpec::all_tensors() const {
    std::vector<const TensorSpec*> all;
    for (const TensorArgument& argument : tensors) {
        for (const TensorSpec& tensor : argument.tensors) all.push_back(&tensor);
    }
    return all;
}

RunSpec read_run(Value document, const fs::path& file, const std::vector<Override>& overrides) {
    if (!document.is_map()) throw document.expected("a run file, with keys such as kernel and tensors");
    std::vector<std::string> declared;
    if (const Value* params = document.find("params")) {
        for (const Value& param : params->as_map()) declared.push_back(param.name);
    }
    for (const Override& change : overrides) override_key(document, change);
    check_format_version(document);
    document.allow_keys({"version", "kernel",    "entry",    "include_dirs", "host_sources",
                         "chip",    "block_dim", "l2",       "auto_sync",    "seed",
                         "params",  "defines",   "tiling",   "tiling_key",   "kernel_type",
                         "args",    "attrs",     "suppress", "workspace",    "reference",
                         "tensors", "guessed",   "threads",  "dynamic_ub",   "count_absent"});
    for (Value* tensor : tensor_maps(document)) drop_overridden_rivals(*tensor);

    RunSpec run{.file = fs::absolute(file)};
    const fs::path folder = run.file.parent_path();
    Params params(document.find("params") != nullptr ? *document.find("params") : Value{});
    anchor_paths(document, folder, params);
    run.document = document;

    document.erase("params");
    for (Value& member : document.items)
        params.expand(member,
                      member.name == "defines" || member.name == "tiling" ? Fractions::Refuse : Fractions::Allow);
    refuse_idle_params(params, declared);
    for (Value* path : path_values(document)) path->text = resolve_path(*path, folder);
    run.params = params.values();
    read_expanded(std::move(document), run);
    return run;
}

RunSpec load_run_file(const fs::path& file, const std::vector<Override>& overrides) {
    return read_run(load_yaml_file(file), file, overrides);
}

std::string escape_dollars(const std::string& text) { return join(split(text, '$'), "$$"); }

std::string format_run_file(const RunSpec& run) { return format_yaml(run.document); }

}  // namespace ascsim
