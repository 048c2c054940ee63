#include "models/core/local_buffer.h"

namespace ascsim {
namespace {

/// Kernels cut a UB pointer down to 32 bits to get an offset, which works if UB starts at a multiple of 2^32.
std::uintptr_t host_address_of_ub(CoreId core) {
    constexpr std::uintptr_t kFirst = 0x2000'0000'0000;
    return kFirst + (index_of(core) << 32);
}

std::int64_t copy_conflict_in(Space space, const ChipSpec& chip) {
    if (space == Space::L1) return chip.cube.l1_conflict;
    return chip.banks.groups > 0 ? chip.banks.copy_conflict : 0;
}

}  // namespace

LocalBuffer::LocalBuffer(const sc_core::sc_module_name& name, const Machine& machine, Space space, Bytes capacity,
                         std::uintptr_t host_address)
    : sc_module(name),
      machine_(machine),
      space_(space),
      capacity_(capacity),
      host_address_(host_address),
      traffic_(copy_conflict_in(space, machine.spec)) {
    bytes.bind(*this);
}

void LocalBuffer::begin_block() {
    if (storage_) storage_->set_uninit(storage_->extent(), true);
}

Storage& LocalBuffer::storage() {
    if (owner_ != nullptr) return owner_->storage();
    if (storage_) return *storage_;
    storage_.emplace(capacity_, machine_.values, host_address_);
    if (machine_.values) storage_->scramble(storage_->extent());
    // Without values a pointer into it must crash rather than find zeros. The run then starts again with them.
    if (!machine_.values) storage_->pages().close(storage_->extent());
    return *storage_;
}

UnifiedBuffer::UnifiedBuffer(const sc_core::sc_module_name& name, const Machine& machine, CoreId core, Bytes capacity,
                             const BankSpec& layout)
    : LocalBuffer(name, machine, Space::Ub, capacity, host_address_of_ub(core)), layout_(layout) {
    banks.bind(*this);
}

}  // namespace ascsim
