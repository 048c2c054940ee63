// Which pages ProgramHost keeps host code out of, and what it says when host code touches them.
#include <fmt/core.h>

#include <algorithm>

#include "sim/host/acl/program_host.h"
#include "sim/host/host_guard.h"

namespace ascsim {
namespace {

/// Each ACL call lifts the fence and closes it again, so it is limited to where a stray access usually comes first.
constexpr int kFencedCalls = 4096;
constexpr int kFencedAllocations = 32;
constexpr Bytes kFencedBytes{1 << 20};

}  // namespace

void ProgramHost::close_fence() {
    for (const StreamTask& task : streams_.pending()) {
        if (options_.finds_races) fence_.close(task.result_pages);
    }
    if (fenced_calls_ == kFencedCalls || shares_memory()) return;
    ++fenced_calls_;
    auto block = acl_.device_blocks.begin();
    for (int count = 0; count < kFencedAllocations && block != acl_.device_blocks.end(); ++count, ++block)
        fence_.close({block->first, block->first + std::min(block->second, kFencedBytes)});
}

Diagnostic ProgramHost::explain_fenced_access(Diagnostic crash) {
    const Address address = memory().storage().address_of(reinterpret_cast<const void*>(host_fault_address()));
    if (const Allocation* allocation = memory().find(address)) {
        crash.message = fmt::format("host code accesses byte {} of {}, which only the device can access",
                                    (address - allocation->range.begin).value, allocation->name);
        crash.hint = "copy the data with aclrtMemcpy";
    }
    for (const StreamTask& task : streams_.pending()) {
        if (!task.result_pages.contains({address, address + Bytes(1)})) continue;
        crash.code = Code::HostRace;
        crash.message = fmt::format("host code accesses memory that {} may still be writing", task.name);
        crash.hint = "call aclrtSynchronizeStream first";
        crash.locations.push_back(task.submission());
        break;
    }
    return crash;
}

}  // namespace ascsim
