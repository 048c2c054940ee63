#include "sim/data/callers_memory.h"

#include <sys/uio.h>

#include <fstream>

namespace ascsim {
namespace {

/// One call moves less than 2 GiB.
bool move_between_processes(decltype(&process_vm_readv) transfer, int process, std::uintptr_t address,
                            std::span<const std::byte> own) {
    while (!own.empty()) {
        const iovec here{const_cast<std::byte*>(own.data()), own.size()};
        const iovec there{reinterpret_cast<void*>(address), own.size()};
        const ssize_t moved = transfer(process, &here, 1, &there, 1, 0);
        if (moved <= 0) return false;
        address += static_cast<std::size_t>(moved);
        own = own.subspan(static_cast<std::size_t>(moved));
    }
    return true;
}

}  // namespace

std::optional<CallersMemory> CallersMemory::described_by(const std::filesystem::path& file) {
    if (file.extension() != ".ascsim-memory") return std::nullopt;
    CallersMemory memory;
    std::ifstream(file) >> memory.process_ >> memory.address_ >> memory.size_ >> memory.writable_;
    return memory;
}

bool CallersMemory::read(std::int64_t offset, std::span<std::byte> out) const {
    return move_between_processes(process_vm_readv, process_, address_ + static_cast<std::uintptr_t>(offset), out);
}

bool CallersMemory::write(std::int64_t offset, std::span<const std::byte> bytes) const {
    return move_between_processes(process_vm_writev, process_, address_ + static_cast<std::uintptr_t>(offset), bytes);
}

bool is_callers_array(const std::filesystem::path& file) {
    return file.extension() == ".ascsim-memory" || file.extension() == ".ascsim-bytes";
}

}  // namespace ascsim
