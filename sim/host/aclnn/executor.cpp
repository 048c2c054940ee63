#include "sim/host/aclnn/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "sim/host/acl/program_host.h"
#include "sim/host/aclnn/transfer.h"
#include "sim/include/ascsim/host/aclnn_call.h"

namespace ascsim {
namespace {

std::deque<aclOpExecutor> executor_handles;
std::map<const aclOpExecutor*, std::shared_ptr<Executor>> living_executors;
std::set<std::string> helpers_run;

/// The runtime leaves at least one block after an intermediate result, and starts the next at a multiple of this.
constexpr std::int64_t kIntermediateAlignment = 512;

/// In the order of their first use, each with the room that it takes in the workspace.
std::vector<std::pair<aclStorage*, Bytes>> intermediates_of(const Executor& executor) {
    std::vector<std::pair<aclStorage*, Bytes>> all;
    for (const ExecutorStep& step : executor.steps) {
        for (const aclTensor& tensor : step.tensors) {
            aclStorage* const storage = tensor.storage.get();
            if (!tensor.IsFromWorkspace() || storage->host ||
                std::ranges::count(all, storage, &std::pair<aclStorage*, Bytes>::first) != 0)
                continue;
            all.emplace_back(storage,
                             round_up(executor.bytes_in(*storage).value + kBlockBytes, kIntermediateAlignment));
        }
    }
    return all;
}

/// Each intermediate result gets an allocation of its own, so that the checks see an overrun from one into the next.
void run_steps(ProgramHost& host, const Executor& executor, void* workspace, const void* stream) {
    AddressSpace& memory = host.memory();
    for (const auto& [outer, inner] : executor.relations) inner->SetAddr(outer->GetAddr());
    std::vector<Address> allocated;
    for (const auto& [storage, room] : intermediates_of(executor)) {
        const Allocation* made = memory.allocate("an intermediate result of " + executor.name, AllocationRole::Scratch,
                                                 room - Bytes(kBlockBytes));
        if (made == nullptr)
            throw Error(Code::Limit,
                        fmt::format("the chip has no room for the intermediate results of {}", executor.name));
        memory.storage().scramble_sparsely(made->range);
        storage->SetAddr(memory.storage().at(allocated.emplace_back(made->range.begin)));
    }
    const auto release = [&] {
        for (const Address begin : allocated) memory.release(begin);
    };
    try {
        for (const ExecutorStep& step : executor.steps) step.run(host, workspace, stream);
    } catch (const AclnnRefusal&) {
        release();
        throw;
    }
    release();
}

void end_executor(const aclOpExecutor* handle) {
    const auto found = living_executors.find(handle);
    if (found == living_executors.end()) return;
    for (const void* object : found->second->objects) forget_aclnn_object(object);
    living_executors.erase(found);
}

}  // namespace

Bytes Executor::bytes_in(const aclStorage& storage) const {
    std::int64_t most = 0;
    for (const ExecutorStep& step : steps) {
        for (const aclTensor& tensor : step.tensors) {
            if (tensor.GetStorage() == &storage) most = std::max(most, reach_of_view(tensor).second);
        }
    }
    return Bytes(most);
}

Bytes Executor::workspace() const {
    Bytes total;
    for (const ExecutorStep& step : steps) total = std::max(total, step.workspace);
    for (const auto& [storage, room] : intermediates_of(*this)) total = total + room;
    return total;
}

void Executor::add_transfer(const std::string& helper, const aclTensor& from, const aclTensor& to) {
    if (from.IsEmpty()) return;
    const auto run = [=](ProgramHost& host, void* /*workspace*/, const void* stream) {
        check_view(host.memory(), from, "the input of " + helper);
        check_view(host.memory(), to, "the output of " + helper);
        StreamTask task{"the operator " + helper, ProgramHost::calling_place()};
        transfer(host.memory(), from, to, &task.touched);
        host.races().check_on_stream(stream, task);
        host.streams().submit(stream, std::move(task));
        helpers_run.insert(helper);
    };
    steps.push_back({.tensors = {from, to}, .run = run});
}

aclOpExecutor* make_executor(std::string name) {
    aclOpExecutor* const handle = &executor_handles.emplace_back();
    living_executors[handle] = std::make_shared<Executor>(Executor{std::move(name)});
    return handle;
}

Executor& executor_of(const aclOpExecutor* handle) {
    if (handle == nullptr) throw AclnnRefusal{ACLNN_ERR_PARAM_NULLPTR, "'executor' is a null pointer"};
    if (const auto found = living_executors.find(handle); found != living_executors.end()) return *found->second;
    throw Error(Code::BadParameter, "this executor has already been used, or was never created", {},
                "call GetWorkspaceSize before each launch, or aclSetAclOpExecutorRepeatable after it");
}

const std::set<std::string>& helpers_run_by_host() { return helpers_run; }

int as_aclnn_call(const std::string& call, const std::function<void()>& work) {
    const ProgramHost::Access host;
    AclnnRefusal refusal;
    Diagnostic diagnostic;
    try {
        work();
        return ACLNN_SUCCESS;
    } catch (const AclnnRefusal& thrown) {
        refusal = thrown;
        diagnostic = {Code::BadParameter, thrown.message};
    } catch (const Error& error) {
        diagnostic = error.diagnostic;
        // The keys of a run file are nothing that a program's author has written.
        std::erase_if(diagnostic.locations,
                      [](const Location& each) { return each.file.empty() || each.file.ends_with(kAclnnRunFile); });
        if (diagnostic.code == Code::TilingFailed) refusal.code = ACLNN_ERR_INNER_TILING_ERROR;
        if (diagnostic.code != Code::TilingFailed && diagnostic.code != Code::InvalidInput)
            refusal.code = ACLNN_SUCCESS;
    }
    if (refusal.code == ACLNN_SUCCESS) host->stop(std::move(diagnostic));
    if (diagnostic.code == Code::InvalidInput) diagnostic.code = Code::BadParameter;
    diagnostic.message = fmt::format("{} returns {}: {}", call, refusal.code, diagnostic.message);
    diagnostic.severity = Severity::Warning;
    diagnostic.hint.clear();
    return host->fail(refusal.code, std::move(diagnostic));
}

}  // namespace ascsim

aclnnStatus ascsim_aclnn_launch(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    using namespace ascsim;
    const ProgramHost::Access host;
    const auto found = living_executors.find(executor);
    return as_aclnn_call(found == living_executors.end() ? "the aclnn call" : found->second->name, [&] {
        const auto needed = static_cast<std::uint64_t>(executor_of(executor).workspace().value);
        const std::shared_ptr<const Executor> listed = found->second;
        if (listed->failure != ACLNN_SUCCESS)
            throw AclnnRefusal{listed->failure, "one of its launches was refused, but the interface continued"};
        if (needed > 0 &&
            (workspaceSize < needed || !host->memory().covers(host->memory().storage().address_of(workspace))))
            throw AclnnRefusal{.message = fmt::format("the workspace must be {} bytes of device memory", needed)};
        const auto replay = [listed, workspace](void* on) {
            return as_aclnn_call(listed->name, [&] { run_steps(*ProgramHost::Access(), *listed, workspace, on); });
        };
        if (!capture(*host, stream, listed->name, replay)) run_steps(*host, *listed, workspace, stream);
        if (!listed->repeatable) end_executor(executor);
    });
}

aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    return ascsim_aclnn_launch(workspace, workspaceSize, executor, stream);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
    using namespace ascsim;
    return as_aclnn_call(__func__, [&] {
        const auto found = living_executors.find(executor);
        if (found == living_executors.end())
            throw AclnnRefusal{.message = "this executor has already been used, or was never created"};
        if (!found->second->may_repeat) throw AclnnRefusal{ACLNN_ERR_INNER, "its interface allows only one launch"};
        found->second->repeatable = true;
    });
}

/// The manual's own example destroys an executor that has been used, so that is no fault.
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
    const ascsim::ProgramHost::Access host;
    ascsim::end_executor(executor);
    return ACLNN_SUCCESS;
}
