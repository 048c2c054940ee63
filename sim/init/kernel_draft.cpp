#include "sim/init/kernel_draft.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/kernel.h"
#include "sim/driver/pipeline/binding.h"
#include "sim/driver/run_inputs.h"
#include "sim/host/source_text.h"

namespace ascsim {
namespace {

using Words = std::vector<std::string>;

/// As in the tutorials, so that their kernels run with the guesses unchanged.
constexpr int kDraftCores = 8;
constexpr int kDraftTiles = 8;

Words words_in(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, ' ');
    Words words = split(text, ' ');
    std::erase_if(words, [](const std::string& word) { return word.empty() || word == "this"; });
    return words;
}

std::optional<DType> first_dtype_in(const Words& words) {
    for (const std::string& word : words) {
        if (const std::optional<DType> type = parse_dtype(word)) return type;
    }
    return std::nullopt;
}

/// The source as statements, each reduced to its words.
class SourceUsage {
public:
    explicit SourceUsage(const BuildOptions& build) {
        for (const std::filesystem::path& file : files_reached_from(build.sources, build.include_dirs)) {
            std::string code;
            for (const std::string& line : split(read_file(file), '\n')) code += line.substr(0, line.find("//")) + " ";
            for (const std::string& statement : split(code, ';')) statements_.push_back(words_in(statement));
        }
    }

    /// Follows a pointer into the GlobalTensor that it is bound to.
    void describe(DraftTensor& tensor) const {
        for (const Words& words : statements_) {
            const auto call = std::ranges::find(words, "SetGlobalBuffer");
            const auto pointer = std::find(call, words.end(), tensor.name);
            if (pointer == words.end() || call == words.begin()) continue;
            tensor.dtype = first_dtype_in({call, pointer}).value_or(tensor.dtype);
            tensor.output = tensor.output || is_written(*(call - 1));
        }
    }

private:
    bool is_written(const std::string& global) const {
        static const std::set<std::string> kCopies{"DataCopy", "DataCopyPad", "Fixpipe"};
        const auto writes = [&](const std::string& first, const std::string& second) {
            return (kCopies.contains(first) && second == global) || (first == global && second == "SetValue");
        };
        return std::ranges::any_of(
            statements_, [&](const Words& words) { return std::ranges::adjacent_find(words, writes) != words.end(); });
    }

    std::vector<Words> statements_;
};

/// tileNum, tile_num and TILE_NUM all give " tile num".
std::string spaced_words(const std::string& name) {
    std::string spaced = " ";
    for (const unsigned char c : name) {
        if (std::isupper(c) != 0 && std::islower(static_cast<unsigned char>(spaced.back())) != 0) spaced += ' ';
        spaced += c == '_' ? ' ' : static_cast<char>(c);
    }
    return to_lower(spaced);
}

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
    const std::string& head = entry.template_head;
    if (head.empty()) return entry.scope + entry.name;
    Words arguments;
    for (const std::string& parameter : split(head.substr(head.find('<') + 1), ',')) {
        const Words words = words_in(parameter);
        if (words.empty() || parameter.find('=') != std::string::npos) break;
        arguments.emplace_back(words.front() == "typename" || words.front() == "class" ? "half" : "1");
    }
    return fmt::format("{}{}<{}>", entry.scope, entry.name, join(arguments));
}

const EntryOutline& choose_entry(const std::vector<EntryOutline>& entries, const std::string& wanted,
                                 const Location& file) {
    if (entries.empty()) throw Error(Code::InvalidInput, "the file has no __global__ function", {file});
    const std::string name = without_template_arguments(wanted);
    Words names;
    for (const EntryOutline& entry : entries) {
        if (name.empty() || name == entry.name || name == entry.scope + entry.name) return entry;
        names.push_back(entry.name);
    }
    throw Error(Code::InvalidInput, fmt::format("the file has no entry '{}'", name), {file}, suggest_name(name, names));
}

void add_tensors(RunFileDraft& draft, const EntryOutline& entry, const SourceUsage& usage) {
    for (const ParameterOutline& parameter : entry.parameters) {
        const bool is_pointer = parameter.type_text.find('*') != std::string::npos;
        const ParameterRole role = role_by_name(parameter.name, is_pointer);
        if (role == ParameterRole::Workspace)
            draft.settings.push_back({"workspace", "0", "bytes that the kernel uses"});
        if (role != ParameterRole::Tensor) continue;
        DraftTensor tensor{parameter.name.empty() ? fmt::format("t{}", draft.tensors.size()) : parameter.name};
        const std::optional<DType> declared = first_dtype_in(words_in(parameter.type_text));
        if (declared && declared != DType::Uint8) tensor.dtype = *declared;
        usage.describe(tensor);
        draft.tensors.push_back(tensor);
    }
    if (!draft.tensors.empty() && std::ranges::none_of(draft.tensors, &DraftTensor::output)) {
        const auto named = std::ranges::find_if(draft.tensors, [](const DraftTensor& tensor) {
            return tensor.name.starts_with("out") || tensor.name.starts_with("dst");
        });
        (named == draft.tensors.end() ? draft.tensors.back() : *named).output = true;
    }
}

/// Null if it does not compile with the guesses so far. The types of its values are then unknown.
std::unique_ptr<CompiledKernel> try_to_compile(KernelRequest request, const EntryOutline& entry, const ChipSpec& chip,
                                               RunFileDraft& draft) {
    for (const DraftTensor& tensor : draft.tensors) {
        request.build.defines.try_emplace("DTYPE_" + to_upper(tensor.name), name_of(tensor.dtype));
    }
    for (const std::string& member : entry.tiling_members) request.tiling.fields.push_back({member, "uint32_t"});
    try {
        return std::make_unique<CompiledKernel>(request, chip);
    } catch (const Error& error) {
        draft.remarks.push_back("It does not build with these guesses: " + split(error.what(), '\n').front());
        return nullptr;
    }
}

void add_values(RunFileDraft& draft, const EntryOutline& entry, const CompiledKernel* kernel) {
    if (kernel != nullptr && kernel->tiling_layout()) {
        draft.tiling = guess_members(*kernel->tiling_layout());
    } else {
        for (const std::string& member : entry.tiling_members) draft.tiling.push_back({member, guess_number(member)});
    }
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        const ParameterOutline& parameter = entry.parameters[i];
        if (parameter.name.empty() || parameter.type_text.find('*') != std::string::npos) continue;
        const TypeLayout type = kernel != nullptr ? kernel->parameter_layouts()[i] : TypeLayout{};
        if (type.kind == TypeLayout::Kind::Struct && draft.tiling.empty() &&
            role_by_name(parameter.name, true) == ParameterRole::Tiling) {
            draft.tiling = guess_members(type);
        } else {
            draft.args.push_back({parameter.name, guess_value(parameter.name, type), parameter.type_text});
        }
    }
}

}  // namespace

RunFileDraft draft_for_kernel(const BuildOptions& build, const std::string& entry, const ChipSpec& chip) {
    const std::vector<EntryOutline> entries = outline_entries(build, chip);
    const EntryOutline& chosen = choose_entry(entries, entry, {build.sources.front()});
    const std::string name = entry.find('<') == std::string::npos ? guess_entry(chosen) : entry;
    Words others;
    for (const EntryOutline& each : entries) {
        if (&each != &chosen) others.push_back(each.name);
    }

    RunFileDraft draft;
    draft.remarks.push_back("A run file for " + chosen.signature());
    draft.settings.push_back(
        {"entry", yaml_scalar(name), others.empty() ? chosen.template_head : "the file also has " + join(others)});
    draft.settings.push_back({"block_dim", std::to_string(kDraftCores), "what GetBlockNum() returns"});
    add_tensors(draft, chosen, SourceUsage(build));
    add_values(draft, chosen, try_to_compile({build, name}, chosen, chip, draft).get());
    return draft;
}

}  // namespace ascsim
