#include "sim/compiler/build/build_request.h"

namespace ascsim {

void archive_members(Archive& archive, std::filesystem::path& one) {
    std::string text = one;
    archive(text);
    one = text;
}
void archive_members(Archive& archive, std::pair<std::string, std::int64_t>& one) { archive(one.first, one.second); }
void archive_members(Archive& archive, TilingField& one) { archive(one.name, one.type, one.length, one.fields); }
void archive_members(Archive& archive, DeviceTarget& one) { archive(one.npu_arch, one.coupled, one.macros); }

void archive_members(Archive& archive, BuildRequest& one) {
    BuildOptions& options = one.options;
    archive(options.sources, options.include_dirs, options.defines, options.generated, options.forced_includes,
            options.optimise, options.debug);
    archive(one.target, one.device, one.entry, one.template_arguments, one.tiling.key, one.tiling.default_struct,
            one.tiling.fields, one.type, one.compiler, one.resource_dir, one.keeps_objects);
}

void archive_members(Archive& archive, TypeLayout& one) {
    archive(one.kind, one.name, one.size, one.dtype, one.members, one.length, one.enumerators);
}
void archive_members(Archive& archive, MemberLayout& one) {
    archive(one.name, one.offset, one.type, one.bit_count, one.first_bit);
}
void archive_members(Archive& archive, ParameterOutline& one) {
    archive(one.name, one.type_text, one.layout, one.is_system_workspace, one.element, one.written, one.is_list);
}
void archive_members(Archive& archive, EntryOutline& one) {
    archive(one.name, one.scope, one.template_head, one.template_parameters, one.template_arguments, one.parameters,
            one.location, one.symbol, one.type, one.type_declared, one.batch_mode, one.pure_simt, one.tiling_structs,
            one.global_structs, one.tiling_members, one.tiling_keys, one.refusals);
}
void archive_members(Archive& archive, Dependency& one) {
    archive(one.path, one.origin, one.aspect, one.digest, one.stamp);
}
void archive_members(Archive& archive, BuiltLibraries& one) {
    archive(one.dependencies, one.entries, one.binaries, one.specific, one.error, one.objects);
}

}  // namespace ascsim
