// Reads a kernel's type from its qualifiers and markers, or deduces it from the API that it uses.
#include "sim/compiler/kernel_type.h"

#include <algorithm>

namespace ascsim {
namespace {

constexpr KernelType kVectorOnly{0, 1};
constexpr KernelType kCubeOnly{1, 0};
constexpr KernelType kOneToTwo{1, 2};

/// Nothing for the types of coupled chips, where there is no choice.
std::optional<KernelType> type_named(std::string_view name) {
    if (name == "KERNEL_TYPE_AIV_ONLY" || name == "KERNEL_TYPE_MIX_AIV_1_0") return kVectorOnly;
    if (name == "KERNEL_TYPE_AIC_ONLY" || name == "KERNEL_TYPE_MIX_AIC_1_0") return kCubeOnly;
    if (name == "KERNEL_TYPE_MIX_AIC_1_1") return KernelType{1, 1};
    if (name == "KERNEL_TYPE_MIX_AIC_1_2") return kOneToTwo;
    return std::nullopt;
}

/// A literal, or a constant that one initialises.
std::optional<std::uint64_t> literal_or_constant(const TokenList& tokens, const Declarations& declarations,
                                                 TokenRange range) {
    if (range.end != range.begin + 1 || !tokens.is_name(range.begin)) return tokens.integer(range);
    for (const Declaration* constant : declarations.named(tokens[range.begin])) {
        if (tokens[constant->name + 1] == "=") return tokens.integer({constant->name + 2, constant->all.end});
    }
    return std::nullopt;
}

KernelType mixed_type(const TokenList& tokens, const Declarations& declarations, std::size_t qualifier) {
    const std::vector<TokenRange> counts = tokens.split_at_commas({qualifier + 2, tokens.partner(qualifier + 1)});
    for (const KernelType type : {kVectorOnly, kCubeOnly, KernelType{1, 1}, kOneToTwo}) {
        if (counts.size() == 2 &&
            literal_or_constant(tokens, declarations, counts[0]) == static_cast<std::uint64_t>(type.cube_cores) &&
            literal_or_constant(tokens, declarations, counts[1]) == static_cast<std::uint64_t>(type.vector_cores)) {
            return type;
        }
    }
    throw Error(Code::CompileError, "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)", {tokens.location(qualifier)});
}

/// The marker is `__ascsim_task_type(type)`, or `__ascsim_task_type(type, this build's key, key)`.
std::optional<KernelType> marked_type(const TokenList& tokens, const Declarations& declarations,
                                      const std::vector<const Declaration*>& places) {
    std::optional<KernelType> by_default;
    for (const Declaration* place : places) {
        for (std::size_t at = place->all.begin; at < place->all.end; ++at) {
            if (tokens[at] != "__ascsim_task_type") continue;
            const std::vector<TokenRange> arguments = tokens.split_at_commas({at + 2, tokens.partner(at + 1)});
            if (arguments.empty()) continue;
            const std::optional<KernelType> type = type_named(tokens[arguments[0].end - 1]);
            if (arguments.size() != 3) {
                if (!by_default) by_default = type;
            } else if (const auto key = literal_or_constant(tokens, declarations, arguments[2]);
                       key && key == tokens.integer(arguments[1])) {
                return type;
            }
        }
    }
    return by_default;
}

}  // namespace

std::optional<KernelType> declared_type(const TokenList& tokens, const Declarations& declarations,
                                        const Declaration& entry) {
    if (const std::size_t mix = declarations.specifier(entry, "__mix__"); mix != TokenList::kNone) {
        return mixed_type(tokens, declarations, mix);
    }
    if (declarations.has_specifier(entry, "__vector__")) return kVectorOnly;
    if (declarations.has_specifier(entry, "__cube__")) return kCubeOnly;

    std::vector<const Declaration*> places = declarations.reachable_from({&entry});
    for (const Declaration* marker : declarations.named("__ascsim_task_type")) places.push_back(marker);
    return marked_type(tokens, declarations, places);
}

KernelType deduced_type(const TokenList& tokens, std::span<const std::size_t> reachable_names) {
    const auto uses = [&](std::initializer_list<std::string_view> words) {
        return std::any_of(reachable_names.begin(), reachable_names.end(),
                           [&](std::size_t at) { return tokens.is_any_of(at, words); });
    };
    // The Matmul object is a client on the vector cores, unless the kernel has asked for the cube alone.
    if (uses({"Matmul", "MatmulClient"})) {
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at] == "ascsim_matmul_is_cube_only") return kCubeOnly;
        }
        return kOneToTwo;
    }
    if (!uses({"Mmad", "MmadWithSparse", "LoadData", "LoadDataWithTranspose", "Fixpipe", "MatmulImpl", "mad"})) {
        return kVectorOnly;
    }
    return uses({"VECIN", "VECOUT", "VECCALC", "UB", "__ubuf__"}) ? kOneToTwo : kCubeOnly;
}

}  // namespace ascsim
