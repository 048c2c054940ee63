#include "sim/driver/library/handover.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "sim/base/inputs.h"
#include "sim/base/process.h"

namespace ascsim {
namespace {

Error memory_file_is_full() { return Error(out_of_host_memory("a library's device memory")); }

/// Makes the file long enough for any address. Its holes take no memory.
void widen_memory_file(const Storage& storage) {
    if (lseek(kDeviceMemoryFile, 0, SEEK_END) >= storage.extent().end.value) return;
    if (ftruncate(kDeviceMemoryFile, storage.extent().end.value) != 0) throw memory_file_is_full();
}

/// `transfer` is pread or pwrite.
template <class Transfer>
void move_block(const Transfer& transfer, const Storage& storage, Range range) {
    const auto size = static_cast<std::size_t>(range.size().value);
    const bool moved = move_all(size, [&](std::size_t done) {
        return transfer(kDeviceMemoryFile, storage.at(range.begin) + done, size - done,
                        range.begin.value + static_cast<off_t>(done));
    });
    if (!moved) throw memory_file_is_full();
}

void drop_from_memory_file(Range range) {
    fallocate(kDeviceMemoryFile, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, range.begin.value,
              round_up(range.size().value + 1, Mapping::kGrain.value));
}

std::string hash_of_block(const Storage& storage, Range range) {
    return hash_of(
        {reinterpret_cast<const char*>(storage.at(range.begin)), static_cast<std::size_t>(range.size().value)});
}

}  // namespace

void archive_members(Archive& archive, KeptBlock& one) {
    archive(one.name, one.range, one.shared_with_host, one.valid);
}
void archive_members(Archive& archive, KeptAcl& one) {
    archive(one.initialised, one.has_device, one.device, one.last_handle, one.current_context, one.contexts,
            one.streams, one.events, one.blocks);
}
void archive_members(Archive& archive, Handover& one) {
    archive(one.libraries, one.leader, one.pending, one.cut_short, one.acl);
}

KeptAcl put_away(ProgramHost& host) {
    const AclState& acl = host.acl();
    KeptAcl kept{acl.initialised,
                 acl.has_device,
                 acl.device,
                 acl.last_handle,
                 acl.current_context,
                 {acl.contexts.begin(), acl.contexts.end()},
                 {acl.streams.begin(), acl.streams.end()}};
    for (const auto& [event, progress] : acl.events) kept.events.push_back(event);
    const Storage& storage = host.memory().storage();
    for (const auto& [begin, allocation] : host.memory().allocations()) {
        if (!allocation.shared_with_host && !acl.device_blocks.contains(begin)) continue;
        KeptBlock& block =
            kept.blocks.emplace_back(KeptBlock{allocation.name, allocation.range, allocation.shared_with_host});
        if (block.shared_with_host) continue;
        storage.for_each_valid_run(block.range, [&](Range run) { block.valid.push_back(run); });
        for (const Range run : block.valid) move_block(pwrite, storage, run);
    }
    return kept;
}

void bring_back(const KeptAcl& kept, ProgramHost& host) {
    AclState& acl = host.acl();
    acl.initialised = kept.initialised;
    acl.has_device = kept.has_device;
    acl.device = kept.device;
    acl.last_handle = kept.last_handle;
    acl.current_context = kept.current_context;
    acl.contexts.insert(kept.contexts.begin(), kept.contexts.end());
    acl.streams.insert(kept.streams.begin(), kept.streams.end());
    for (const void* event : kept.events) acl.events.emplace(event, std::nullopt);
    Storage& storage = host.memory().storage();
    for (const KeptBlock& block : kept.blocks) {
        if (host.memory().allocate_at({block.name, AllocationRole::Scratch, block.range, block.shared_with_host}) ==
            nullptr)
            throw Error(Code::Limit, fmt::format("the {} has no room for {}", host.chip().name, block.name));
        if (block.shared_with_host) continue;
        acl.device_blocks[block.range.begin] = block.range.size();
        storage.set_uninit(block.range, true);
        for (const Range run : block.valid) {
            move_block(pread, storage, run);
            storage.set_uninit(run, false);
        }
        drop_from_memory_file(block.range);
    }
}

void* PlacedBlocks::place(const std::string& name, Bytes size, const void* at) {
    widen_memory_file(memory_.storage());
    const Address begin = memory_.storage().address_of(at);
    const Allocation* const made =
        at == nullptr ? memory_.allocate(name, AllocationRole::Scratch, size, true)
                      : memory_.allocate_at({name, AllocationRole::Scratch, {begin, begin + size}, true});
    if (made == nullptr) return nullptr;
    drop_from_memory_file(made->range);
    return memory_.storage().at(made->range.begin);
}

void PlacedBlocks::release(const void* pointer) {
    const auto found = memory_.allocations().find(memory_.storage().address_of(pointer));
    if (found == memory_.allocations().end()) return;
    drop_from_memory_file(found->second.range);
    hashes_.erase(found->first);
}

void PlacedBlocks::read_from_caller() {
    Storage& storage = memory_.storage();
    for (const auto& [begin, block] : memory_.allocations()) {
        if (!block.shared_with_host) continue;
        move_block(pread, storage, block.range);
        const std::string now = hash_of_block(storage, block.range);
        if (std::exchange(hashes_[begin], now) != now) storage.set_uninit(block.range, false);
    }
}

void PlacedBlocks::write_to_caller() {
    for (const auto& [begin, block] : memory_.allocations()) {
        if (!block.shared_with_host) continue;
        const std::string now = hash_of_block(memory_.storage(), block.range);
        if (std::exchange(hashes_[begin], now) != now) move_block(pwrite, memory_.storage(), block.range);
    }
}

}  // namespace ascsim
