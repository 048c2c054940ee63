// Makes an executor's step of an operator's call: it tiles and builds the kernel, and later launches it.
#pragma once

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

class OperatorHost;
class ProgramHost;
struct Executor;

class OperatorLaunches {
public:
    /// An operator whose host code has been built.
    struct Known {
        std::filesystem::path project;
        std::unique_ptr<OperatorHost> host;
        OperatorOutline outline;
        /// The names of its outputs, once a hand-written interface has asked.
        std::optional<std::vector<std::string>> outputs;
    };

    /// `calls_any` if the program has any project.
    OperatorLaunches(const RunSpec& settings, const ChipSpec& chip, RunOptions options, bool calls_any);
    ~OperatorLaunches();

    /// An empty type picks the project's first operator. Throws Error.
    Known& known(const std::filesystem::path& project, const std::string& type);
    static AclnnCall describe(Known& op, const op::OpArgContext& args);

    // These throw AclnnRefusal and Error.
    void add_step(Executor& executor, const Known& op, AclnnCall call);
    /// Gives the call's outputs the shapes that the operator infers.
    void infer_shapes(Known& op, const AclnnCall& call);

    const std::set<std::string>& notes() const { return notes_; }

private:
    struct Prepared;

    RunSpec run_of(const std::filesystem::path& project, const std::string& type, std::vector<Value> keys = {}) const;
    Prepared& prepare(const Known& op, const AclnnCall& call, AddressSpace& memory);
    void launch(ProgramHost& host, Prepared& prepared, const AclnnCall& call, void* workspace, const void* stream);

    const RunSpec& settings_;
    const ChipSpec& chip_;
    RunOptions options_;
    std::optional<TemporaryFolder> values_;
    std::map<std::pair<std::filesystem::path, std::string>, Known> known_;
    /// By their run files. Reports need their code until the end.
    std::map<std::string, std::unique_ptr<Prepared>> prepared_;
    std::set<std::string> notes_;
};

}  // namespace ascsim
