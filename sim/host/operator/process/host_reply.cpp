#include "sim/host/operator/process/host_reply.h"

#include "sim/base/archive.h"

namespace ascsim {

void archive_members(Archive& archive, OperatorSlot& one) { archive(one.tensor, one.preset, one.scratch_bytes); }

void archive_members(Archive& archive, AttributeOutline& one) {
    archive(one.name, one.type, one.value, one.has_default, one.kind, one.required, one.version);
}

void archive_members(Archive& archive, TilingResult& one) {
    archive(one.operator_type, one.kernel_source, one.entry, one.macros, one.prelude, one.tiling_struct, one.type,
            one.key, one.block_dim, one.data, one.workspace, one.slots, one.batch_mode, one.dynamic_ub, one.attributes);
}

void archive_members(Archive& archive, InferredOutput& one) { archive(one.tensor, one.dtype, one.shape); }

void archive_members(Archive& archive, TensorOutline& one) {
    archive(one.name, one.dtype, one.input, one.output, one.optional, one.list, one.scalar, one.read_by_host,
            one.dtypes, one.formats, one.shaped_by_kernel, one.passing, one.takes_views, one.version);
}

void archive_members(Archive& archive, OperatorOutline& one) {
    archive(one.type, one.project_types, one.socs, one.combinations, one.tensors, one.attributes);
}

void archive_members(Archive& archive, HostReply& one) {
    archive(one.failure, one.wish, one.symbol, one.library, one.tiling, one.inferred, one.answer, one.outline);
}

std::string encode_reply(HostReply reply) {
    Archive archive;
    archive(reply);
    return archive.written();
}

HostReply decode_reply(const std::string& bytes) {
    HostReply reply;
    Archive archive(bytes);
    archive(reply);
    return reply;
}

}  // namespace ascsim
