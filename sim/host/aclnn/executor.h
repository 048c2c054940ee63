// What lies behind an aclOpExecutor: the steps that the first call of a pair lists, and the second runs.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "models/isa/units.h"
#include "sim/host/aclnn/objects.h"
#include "sim/include/ascsim/host/opdev/executor.h"

namespace ascsim {

class ProgramHost;

struct ExecutorStep {
    /// Those that are intermediate results get their memory before the first step runs.
    std::vector<aclTensor> tensors;
    /// What it needs of the caller's workspace.
    Bytes workspace;
    std::function<void(ProgramHost& host, void* workspace, const void* stream)> run;
};

struct Executor {
    /// Of the second call.
    std::string name;
    std::vector<ExecutorStep> steps;
    /// Handles of the objects that end with it.
    std::vector<const void*> objects;
    /// The second storage of each pair lies in the first.
    std::vector<std::pair<std::shared_ptr<aclStorage>, std::shared_ptr<aclStorage>>> relations;
    /// The status of a launch that could not be listed. The second call returns it too.
    int failure = ACLNN_SUCCESS;
    bool repeatable = false;
    bool may_repeat = true;

    Bytes workspace() const;
    /// How much of a storage the steps use.
    Bytes bytes_in(const aclStorage& storage) const;
    /// The host will copy between two views of one shape. `helper` names the operator that this stands for.
    void add_transfer(const std::string& helper, const aclTensor& from, const aclTensor& to);
};

/// No handle is used twice.
aclOpExecutor* make_executor(std::string name);
/// Throws AclnnRefusal for null, and Error for one that is not alive.
Executor& executor_of(const aclOpExecutor* handle);

/// The helper operators that the host has run so far.
const std::set<std::string>& helpers_run_by_host();

/// What the runtime would refuse becomes a warning and an error code. Any other error ends the program.
int as_aclnn_call(const std::string& call, const std::function<void()>& work);

/// The file that diagnostics name for a run that an aclnn call has made up.
constexpr const char* kAclnnRunFile = "<aclnn>";

}  // namespace ascsim
