#include "sim/host/operator/sources/kernel_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/host/operator/data_types.h"

namespace ascsim {
namespace {

const EntryOutline* entry_named(const std::vector<EntryOutline>& entries, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        for (const EntryOutline& entry : entries) {
            if (entry.is_called(name) || same_operator_name(entry.name, name)) return &entry;
        }
    }
    return nullptr;
}

}  // namespace

std::string common_prelude() { return "#include \"kernel_tiling/kernel_tiling.h\"\n" + type_code_macros(); }

KernelSource::KernelSource(const RunSpec& run, const Operator& op, const ProjectLayout& layout, const ChipSpec& chip)
    : run_(run), op_(op), layout_(layout), chip_(chip), names_{op.entry, op.type} {
    if (!entry_asked_for().empty()) names_ = {entry_asked_for()};
    file_ = find_file();
}

std::string KernelSource::entry_asked_for() const {
    const std::string name = without_template_arguments(run_.entry);
    return same_operator_name(name, op_.type) || name == op_.entry ? "" : name;
}

std::vector<EntryOutline> KernelSource::survey(const std::filesystem::path& file,
                                               const std::map<std::string, std::string>& macros) const {
    BuildOptions build{.include_dirs = run_.include_dirs,
                       .defines = macros,
                       .generated = {{kPreludeName, common_prelude()}},
                       .forced_includes = {kPreludeName}};
    for (const Define& define : run_.defines) build.defines[define.name] = define.value;
    layout_.add_kernel(op_.type, file, build);
    return outline_entries({build}, chip_);
}

std::optional<EntryOutline> KernelSource::entry(const std::map<std::string, std::string>& macros) const {
    try {
        const std::vector<EntryOutline> entries = survey(file_, macros);
        if (const EntryOutline* named = entry_named(entries, names_)) return *named;
        return choose_entry(entries, entry_asked_for(), {file_});
    } catch (const Error&) {
        // An #error may depend on the tiling key, which a survey does not have.
        return std::nullopt;
    }
}

std::filesystem::path KernelSource::find_file() const {
    std::filesystem::path built = layout_.settings().kernel(op_.type).file;
    if (is_build_file(built)) return built;
    if (!built.empty()) {
        throw Error(Code::InvalidInput,
                    fmt::format("the build files give {} as the kernel of {}, but there is no such file",
                                built.lexically_relative(layout_.folder()).string(), op_.type),
                    {{layout_.folder()}});
    }
    const Paths files = layout_.kernel_sources();
    for (const std::string& name : {op_.kernel_file, op_.entry, entry_asked_for(), op_.type}) {
        const auto has_name = [&](const auto& file) { return same_operator_name(file.stem().string(), name); };
        if (const auto found = std::ranges::find_if(files, has_name); found != files.end()) return *found;
    }
    Paths with_entries;
    Paths unreadable;
    for (const std::filesystem::path& file : files) {
        if (layout_.for_other_chips(file)) continue;
        try {
            const std::vector<EntryOutline> entries = survey(file, {});
            if (entry_named(entries, names_) != nullptr) return file;
            if (!entries.empty()) with_entries.push_back(file);
        } catch (const Error&) {
            unreadable.push_back(file);
        }
    }
    if (with_entries.size() == 1) return with_entries.front();
    // Its build will report the error.
    if (!unreadable.empty()) return unreadable.front();
    throw Error(Code::InvalidInput, fmt::format("op_kernel/ has no source for the operator {} on this chip", op_.type),
                {{layout_.folder() / "op_kernel"}},
                "name the file after the operator, for example add_custom.cpp for AddCustom");
}

}  // namespace ascsim
