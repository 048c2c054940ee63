#include "sim/init/kernel_draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "sim/base/text.h"
#include "sim/compiler/kernel.h"
#include "sim/driver/pipeline/binding.h"
#include "sim/host/source_text.h"
#include "sim/init/search/name_rules.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

using Words = std::vector<std::string>;

/// As in the tutorials, so that their kernels run with the guesses unchanged.
constexpr int kDraftCores = 8;
constexpr int kDraftTiles = 8;

/// tileNum, tile_num and TILE_NUM all give " tile num".
std::string spaced_words(const std::string& name) { return " " + join(words_of(name), " "); }

std::string guess_number(const std::string& name) {
    const std::string words = spaced_words(name);
    const auto has_any = [&](const Words& starts) {
        return std::ranges::any_of(
            starts, [&](const std::string& start) { return words.find(" " + start) != std::string::npos; });
    };
    const bool is_length = has_any({"len", "size", "elem", "data"});
    if (has_any({"tail", "remain", "offset"})) return "0";
    if (has_any({"tile"}))
        return is_length ? fmt::format("$(N / {})", kDraftCores * kDraftTiles) : std::to_string(kDraftTiles);
    if (has_any({"block", "core"}))
        return is_length || has_any({"per"}) ? fmt::format("$(N / {})", kDraftCores) : std::to_string(kDraftCores);
    return is_length || has_any({"total", "count"}) || words == " n" ? "$N" : "1";
}

std::string guess_value(const std::string& name, const TypeLayout& type) {
    if (type.kind == TypeLayout::Kind::Enum && !type.enumerators.empty()) return type.enumerators.front().first;
    if (type.kind == TypeLayout::Kind::Array) return "[]";
    if (type.kind == TypeLayout::Kind::Struct) {
        Words members;
        for (const MemberLayout& member : type.members) {
            members.push_back(fmt::format("{}: {}", member.name, guess_value(member.name, member.type)));
        }
        return "{" + join(members) + "}";
    }
    switch (type.dtype) {
        case DType::Bool: return "false";
        case DType::Half:
        case DType::Bfloat16:
        case DType::Float:
        case DType::Double: return "1.0";
        default: return bits_of(type.dtype) < 16 && type.dtype != DType::None ? "1" : guess_number(name);
    }
}

std::vector<DraftValue> guess_members(const TypeLayout& type) {
    std::vector<DraftValue> values;
    for (const MemberLayout& member : type.members) {
        const bool is_array = member.type.kind == TypeLayout::Kind::Array;
        values.push_back({member.name, guess_value(member.name, member.type),
                          is_array ? fmt::format("up to {} values", member.type.length) : member.type.name});
    }
    return values;
}

/// A template gets half for each type and 1 for each value that has no default.
std::string guess_entry(const EntryOutline& entry) {
    if (entry.template_head.empty()) return entry.scope + entry.name;
    Words arguments;
    for (const TemplateParameter& parameter : entry.template_parameters) {
        if (!parameter.has_default) arguments.emplace_back(parameter.is_type ? "half" : "1");
    }
    return fmt::format("{}{}<{}>", entry.scope, entry.name, join(arguments));
}

struct DraftTensor {
    std::string name;
    DType dtype = DType::Half;
    bool output = false;
    bool is_list = false;
};

std::vector<DraftTensor> tensors_of(const EntryOutline& entry) {
    std::vector<DraftTensor> tensors;
    for (const ParameterOutline& parameter : entry.parameters) {
        if (role_by_name(parameter.name, parameter.is_pointer()) != ParameterRole::Tensor) continue;
        DraftTensor tensor{parameter.name, DType::Half, parameter.written, parameter.is_list};
        if (parameter.layout.dtype != DType::None && parameter.layout.dtype != DType::Uint8) {
            tensor.dtype = parameter.layout.dtype;
        }
        if (parameter.element != DType::None) tensor.dtype = parameter.element;
        tensors.push_back(tensor);
    }
    if (!tensors.empty() && std::ranges::none_of(tensors, &DraftTensor::output)) {
        const auto named = std::ranges::find_if(tensors, [](const DraftTensor& tensor) {
            return tensor.name.starts_with("out") || tensor.name.starts_with("dst");
        });
        (named == tensors.end() ? tensors.back() : *named).output = true;
    }
    return tensors;
}

bool takes_pointer(const EntryOutline& entry, ParameterRole role) {
    return std::ranges::any_of(entry.parameters, [&](const ParameterOutline& parameter) {
        return role_by_name(parameter.name, parameter.is_pointer()) == role;
    });
}

void add_tensors(RunFileDraft& draft, const EntryOutline& entry) {
    if (takes_pointer(entry, ParameterRole::Workspace))
        draft.settings.push_back({"workspace", "0", "bytes that the kernel uses"});
    for (const DraftTensor& tensor : tensors_of(entry)) {
        const std::string map = fmt::format("{{dtype: {}, shape: [$N], {}}}", run_file_name(tensor.dtype),
                                            tensor.output ? "output: true" : "init: random");
        draft.tensors.push_back({tensor.name, tensor.is_list ? "[" + map + "]" : map,
                                 tensor.is_list ? "a list: add a member for each further tensor" : ""});
    }
}

void add_tiling_key(RunFileDraft& draft, const EntryOutline& entry) {
    Words keys;
    for (const std::uint64_t key : std::set(entry.tiling_keys.begin(), entry.tiling_keys.end())) {
        keys.push_back(std::to_string(key));
    }
    if (!keys.empty()) draft.settings.push_back({"tiling_key", keys.front(), "one of " + some_names(keys)});
}

/// With what the kernel needs to compile, as far as the entry's outline tells.
KernelRequest guess_request(const BuildOptions& build, const std::string& name, const EntryOutline& entry) {
    KernelRequest request{build, name};
    if (!entry.tiling_keys.empty()) request.tiling.key = std::ranges::min(entry.tiling_keys);
    for (const DraftTensor& tensor : tensors_of(entry)) {
        request.build.defines.try_emplace("DTYPE_" + to_upper(tensor.name), name_of(tensor.dtype));
    }
    for (const std::string& member : entry.tiling_members) request.tiling.fields.push_back({member, "uint32_t"});
    return request;
}

/// Null if it does not compile with the guesses so far.
std::unique_ptr<CompiledKernel> try_to_compile(const KernelRequest& request, const ChipSpec& chip,
                                               RunFileDraft& draft) {
    try {
        return std::make_unique<CompiledKernel>(request, chip);
    } catch (const Error& error) {
        draft.remarks.push_back("It does not build with these guesses: " + split(error.what(), '\n').front());
        return nullptr;
    }
}

void add_values(RunFileDraft& draft, const EntryOutline& entry, const CompiledKernel* kernel) {
    bool has_tiling = takes_pointer(entry, ParameterRole::Tiling);
    if (has_tiling && kernel != nullptr && kernel->tiling_layout()) {
        draft.tiling = guess_members(*kernel->tiling_layout());
    } else if (has_tiling) {
        for (const std::string& member : entry.tiling_members) draft.tiling.push_back({member, guess_number(member)});
    }
    for (const ParameterOutline& parameter : entry.parameters) {
        if (parameter.is_pointer()) continue;
        const TypeLayout& type = parameter.layout;
        if (type.kind == TypeLayout::Kind::Struct && !has_tiling &&
            role_by_name(parameter.name, true) == ParameterRole::Tiling) {
            draft.tiling = guess_members(type);
            has_tiling = true;
        } else {
            draft.args.push_back({parameter.name, guess_value(parameter.name, type), parameter.type_text});
        }
    }
}

}  // namespace

RunFileDraft draft_for_kernel(const BuildOptions& build, const std::string& entry, const ChipSpec& chip) {
    const Location file{build.sources.front()};
    const std::vector<EntryOutline> entries = outline_entries({build}, chip);
    const bool takes_first = entry.empty() && !entries.empty();
    const EntryOutline& chosen = choose_entry(
        entries, takes_first ? entries[0].scope + entries[0].name : without_template_arguments(entry), file);
    const std::string name = entry.find('<') == std::string::npos ? guess_entry(chosen) : entry;
    Words others;
    for (const EntryOutline& each : entries) {
        if (&each != &chosen) others.push_back(each.name);
    }
    // What it does with its tensors shows once its templates can be instantiated.
    const EntryOutline instance =
        choose_entry(outline_entries(guess_request(build, name, chosen), chip), chosen.scope + chosen.name, file);

    RunFileDraft draft;
    draft.remarks.push_back("A run file for " + chosen.signature());
    draft.settings.push_back(
        {"entry", yaml_scalar(name), others.empty() ? chosen.template_head : "the file also has " + join(others)});
    draft.settings.push_back({"block_dim", std::to_string(kDraftCores), "what GetBlockNum() returns"});
    add_tiling_key(draft, instance);
    add_tensors(draft, instance);
    add_values(draft, instance, try_to_compile(guess_request(build, name, instance), chip, draft).get());
    return draft;
}

}  // namespace ascsim
