// Builds a kernel, and picks its entry and its tiling struct.
#include "sim/compiler/kernel.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/compiler/builder.h"
#include "sim/compiler/loader/image.h"

namespace ascsim {
namespace {

BuildRequest build_request_for(BuildTarget target, const KernelRequest& request, const ChipSpec& chip) {
    const std::string_view entry = trim(request.entry);
    const std::size_t angle = std::min(entry.find('<'), entry.size());
    const std::string arguments(entry.substr(angle));
    if (!arguments.empty() && (!arguments.ends_with('>') || arguments.find_first_of("\r\n;#") != std::string::npos)) {
        throw Error(Code::InvalidInput, fmt::format("'{}' is not the name of an entry", entry), {},
                    "a template takes its arguments as in add<half, 128>");
    }
    return {target,    request.build,  device_target(chip), std::string(trim(entry.substr(0, angle))),
            arguments, request.tiling, request.type};
}

std::uintptr_t thunk_offset(const CoreImages& images, CoreKind kind, const EntryOutline& entry,
                            const BuildRequest& request) {
    const ImageSymbol* thunk = entry.symbol.empty() ? nullptr : images.on(kind).symbol(entry.symbol);
    if (thunk != nullptr) return thunk->offset;
    if (!entry.template_head.empty() && request.template_arguments.empty()) {
        throw Error(Code::InvalidInput, fmt::format("the entry is a template: {}", entry.signature()), {entry.location},
                    fmt::format("give its arguments, as in `entry: {}<...>`", entry.name));
    }
    throw Error(Code::InvalidInput,
                fmt::format("'{}' does not name one entry on every core that it runs on", entry.name), {entry.location},
                "a run file cannot select one of several overloads");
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
    std::optional<TypeLayout> tiling;
};

CompiledKernel::CompiledKernel(const KernelRequest& request, const ChipSpec& chip) {
    const BuildRequest build = build_request_for(BuildTarget::Kernel, request, chip);
    BuiltLibraries built = build_libraries(build);
    const Location source{build.options.sources.empty() ? "" : build.options.sources[0].string()};
    parts_.reset(
        new Parts{choose_entry(built.entries, build.entry, source), CoreImages(std::move(built), /*reuses=*/true)});

    const EntryOutline& entry = parts_->entry;
    const bool on_cube = !chip.coupled() && entry.type.cube_cores > 0;
    const bool on_vector = chip.coupled() || entry.type.vector_cores > 0;
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) {
        if (kind == CoreKind::Cube ? on_cube : on_vector) {
            parts_->thunks[index_of(kind)] = thunk_offset(parts_->images, kind, entry, build);
        }
    }
    parts_->tiling = choose_tiling(entry.tiling_structs, request.tiling.fields);
}

CompiledKernel::~CompiledKernel() = default;

const EntryOutline& CompiledKernel::entry() const { return parts_->entry; }
const std::optional<TypeLayout>& CompiledKernel::tiling_layout() const { return parts_->tiling; }

LoadedKernel CompiledKernel::fresh_instance(CoreId core, CoreKind kind) {
    LoadedKernel copy = parts_->images.on(kind).fresh_copy(core);
    copy.entry = address_in<void(const void*)>(copy, parts_->thunks[index_of(kind)]);
    return copy;
}

std::vector<EntryOutline> outline_entries(const KernelRequest& request, const ChipSpec& chip) {
    return build_libraries(build_request_for(BuildTarget::Survey, request, chip)).entries;
}

}  // namespace ascsim
