// Builds a kernel, picks its entry, and reads the layouts of what the entry takes.
#include "sim/compiler/kernel.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/compiler/builder.h"
#include "sim/compiler/loader/image.h"
#include "sim/compiler/rewriter.h"

namespace ascsim {
namespace {

BuildRequest build_request_for(const KernelRequest& request, const ChipSpec& chip) {
    const std::string_view entry = trim(request.entry);
    const std::size_t angle = std::min(entry.find('<'), entry.size());
    const std::string arguments(entry.substr(angle));
    if (!arguments.empty() && (!arguments.ends_with('>') || arguments.find_first_of("\r\n;#") != std::string::npos)) {
        throw Error(Code::InvalidInput, fmt::format("'{}' is not the name of an entry", entry), {},
                    "a template takes its arguments as in add<half, 128>");
    }
    return {BuildTarget::Kernel, request.build,  &chip,       std::string(trim(entry.substr(0, angle))),
            arguments,           request.tiling, request.type};
}

EntryOutline choose_entry(const std::vector<EntryOutline>& entries, const BuildRequest& request) {
    const Location source{request.options.sources.empty() ? "" : request.options.sources[0].string()};
    if (entries.empty()) {
        throw Error(Code::InvalidInput, "the kernel has no entry", {source},
                    "an entry is a function marked __global__");
    }
    std::vector<std::string> names;
    std::vector<std::string> matches;
    const EntryOutline* chosen = nullptr;
    for (const EntryOutline& entry : entries) {
        const std::string name = entry.scope + entry.name;
        if (std::find(names.begin(), names.end(), name) != names.end()) continue;
        names.push_back(name);
        if (!request.entry.empty() && !entry.is_called(request.entry)) continue;
        if (name == request.entry) return entry;
        matches.push_back(name);
        chosen = &entry;
    }
    if (chosen == nullptr) {
        throw Error(Code::InvalidInput, fmt::format("the kernel has no entry '{}'", request.entry), {source},
                    suggest_name(request.entry, names));
    }
    if (matches.size() > 1) {
        throw Error(Code::InvalidInput, fmt::format("the kernel has several entries: {}", join(matches)), {source},
                    "name one with `entry`");
    }
    return *chosen;
}

std::uintptr_t thunk_offset(const Image& image, const EntryOutline& entry, const BuildRequest& request) {
    if (const ImageSymbol* thunk = image.symbol(thunk_name(entry))) return thunk->offset;
    if (!entry.template_head.empty() && request.template_arguments.empty()) {
        throw Error(Code::InvalidInput, fmt::format("the entry is a template: {}", entry.signature()), {entry.location},
                    fmt::format("give its arguments, as in `entry: {}<...>`", entry.name));
    }
    throw Error(Code::InvalidInput,
                fmt::format("'{}' does not name one entry on every core that it runs on", entry.name), {entry.location},
                "a run file cannot choose among overloads");
}

/// The layout that a compiler would give a struct of these fields.
TypeLayout natural_layout(const std::vector<TilingField>& fields, std::size_t& alignment) {
    TypeLayout record{TypeLayout::Kind::Struct};
    const auto align = [&](std::size_t step) { record.size = (record.size + step - 1) / step * step; };
    alignment = 1;
    for (const TilingField& field : fields) {
        std::size_t step = 1;
        TypeLayout type = natural_layout(field.fields, step);
        for (std::size_t i = 1; i < kDTypeCount && field.fields.empty(); ++i) {
            const auto dtype = static_cast<DType>(i);
            if (name_of(dtype) != field.type) continue;
            step = static_cast<std::size_t>(size_of(dtype).value);
            type = {TypeLayout::Kind::Number, field.type, step, dtype};
        }
        if (field.length != 0) {
            type = {TypeLayout::Kind::Array, "", type.size * field.length, DType::None, {{"", 0, type}}, field.length};
        }
        align(step);
        record.members.push_back({field.name, record.size, type});
        record.size += type.size;
        alignment = std::max(alignment, step);
    }
    align(alignment);
    return record;
}

/// The likeliest of the structs that have most of the run file's fields.
std::optional<TypeLayout> choose_tiling(const std::vector<TypeLayout>& structs,
                                        const std::vector<TilingField>& fields) {
    const auto fields_in = [&](const TypeLayout& layout) {
        return std::count_if(layout.members.begin(), layout.members.end(), [&](const MemberLayout& member) {
            return std::any_of(fields.begin(), fields.end(),
                               [&](const auto& field) { return field.name == member.name; });
        });
    };
    const auto best = std::max_element(structs.begin(), structs.end(),
                                       [&](const auto& a, const auto& b) { return fields_in(a) < fields_in(b); });
    if (best != structs.end()) return *best;
    std::size_t alignment = 1;
    return fields.empty() ? std::nullopt : std::optional(natural_layout(fields, alignment));
}

}  // namespace

struct CompiledKernel::Parts {
    EntryOutline entry;
    CoreImages images;
    std::array<std::uintptr_t, kCoreKindCount> thunks{};
    std::vector<TypeLayout> parameters;
    std::optional<TypeLayout> tiling;
};

CompiledKernel::CompiledKernel(const KernelRequest& request, const ChipSpec& chip) {
    const BuildRequest build = build_request_for(request, chip);
    BuiltLibraries built = build_libraries(build);
    parts_.reset(new Parts{choose_entry(built.entries, build), CoreImages(std::move(built))});

    const EntryOutline& entry = parts_->entry;
    const bool on_cube = !chip.coupled() && entry.type.cube_cores > 0;
    const bool on_vector = chip.coupled() || entry.type.vector_cores > 0;
    std::vector<TypeLayout> structs;
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) {
        if (!(kind == CoreKind::Cube ? on_cube : on_vector)) continue;
        Image& image = parts_->images.on(kind);
        parts_->thunks[index_of(kind)] = thunk_offset(image, entry, build);
        parts_->parameters = image.debug_info().entry_parameters(parts_->thunks[index_of(kind)]);
        if (structs.empty()) structs = image.debug_info().structs_named(entry.tiling_structs);
    }
    if (parts_->parameters.size() != entry.parameters.size()) {
        throw Error(Code::Unsupported, "an entry with a parameter pack is not supported in a run file",
                    {entry.location});
    }
    parts_->tiling = choose_tiling(structs, request.tiling.fields);
}

CompiledKernel::~CompiledKernel() = default;

const EntryOutline& CompiledKernel::entry() const { return parts_->entry; }
const std::vector<TypeLayout>& CompiledKernel::parameter_layouts() const { return parts_->parameters; }
const std::optional<TypeLayout>& CompiledKernel::tiling_layout() const { return parts_->tiling; }

LoadedKernel CompiledKernel::fresh_instance(CoreId core, CoreKind kind) {
    LoadedKernel copy = parts_->images.on(kind).fresh_copy(core);
    copy.entry = address_in<void(const void*)>(copy, parts_->thunks[index_of(kind)]);
    return copy;
}

std::vector<EntryOutline> outline_entries(const BuildOptions& build, const ChipSpec& chip) {
    return find_entries({BuildTarget::Kernel, build, &chip});
}

}  // namespace ascsim
