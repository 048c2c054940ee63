// The operator projects that a program calls through aclnn. The first call of a pair tiles and builds the kernel, and
// the second launches it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/files.h"
#include "sim/config/run_spec.h"
#include "sim/driver/aclnn/call_run.h"
#include "sim/driver/run_options.h"

namespace ascsim {

class ProgramHost;

class ProgramOperators {
public:
    /// Builds each project's host code, for its OpDefs. Throws Error.
    ProgramOperators(const std::vector<std::filesystem::path>& projects, const RunSpec& settings, const ChipSpec& chip,
                     RunOptions options);
    ~ProgramOperators();
    ProgramOperators(const ProgramOperators&) = delete;
    ProgramOperators& operator=(const ProgramOperators&) = delete;

    std::map<std::string, std::string> headers() const { return aclnn_headers(interfaces_); }
    const std::set<std::string>& notes() const { return notes_; }

    // These are the aclnn calls.
    int prepare(std::size_t interface, const void* const* arguments, std::uint64_t* workspace, aclOpExecutor** made);
    int launch(void* workspace, std::uint64_t workspace_bytes, const aclOpExecutor* handle, const void* stream);
    int make_repeatable(const aclOpExecutor* handle);
    void destroy(const aclOpExecutor* handle) { executors_.erase(handle); }

private:
    struct Prepared;
    struct Executor {
        const AclnnInterface& interface;
        AclnnCall call;
        /// Null if all outputs are empty, so that there is nothing to launch.
        Prepared* prepared = nullptr;
        bool repeatable = false;
    };

    RunSpec run_of(const std::filesystem::path& project, const std::string& type, std::vector<Value> keys = {}) const;
    void run(ProgramHost& host, const Executor& executor, void* workspace, const void* stream);

    const RunSpec& settings_;
    const ChipSpec& chip_;
    RunOptions options_;
    std::vector<AclnnInterface> interfaces_;
    std::optional<TemporaryFolder> values_;
    /// By their run files. Reports need their code until the end.
    std::map<std::string, std::unique_ptr<Prepared>> prepared_;
    /// By their handles, none of which is used twice.
    std::map<const aclOpExecutor*, Executor> executors_;
    std::uintptr_t handles_ = 0;
    std::set<std::string> notes_;
};

}  // namespace ascsim
