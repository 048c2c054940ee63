// The operator projects that a program calls through aclnn, with generated interfaces or hand-written ones.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "sim/driver/aclnn/operator_launches.h"
#include "sim/host/aclnn/interface_code.h"

namespace ascsim {

class CompiledProgram;

class ProgramOperators {
public:
    /// Builds the host code of each project whose interface is generated, for its OpDefs. Throws Error.
    ProgramOperators(const Paths& sources, const Paths& projects, const RunSpec& settings, const ChipSpec& chip,
                     const RunOptions& options);
    ~ProgramOperators();
    ProgramOperators(const ProgramOperators&) = delete;
    ProgramOperators& operator=(const ProgramOperators&) = delete;

    /// What the program is built with.
    const InterfaceCode::Headers& headers() const { return headers_; }
    const Paths& include_dirs() const { return include_dirs_; }
    const std::deque<AclnnInterface>& interfaces() const { return interfaces_; }
    /// Lets the program's calls reach the hand-written interfaces.
    void serve(CompiledProgram& program);
    std::set<std::string> notes() const;

    /// The first call of a generated interface.
    int prepare(std::size_t interface, const void* const* arguments, std::uint64_t* workspace, aclOpExecutor** made);
    // A hand-written interface calls these. `file` has the call, and `processor` is null for the AI Core.
    int add_launch(const std::string& type, aclOpExecutor* handle, const op::OpArgContext& args, const char* file,
                   const char* processor);
    int infer_shapes(const std::string& type, const op::OpArgContext& args, const char* file);

private:
    void generate(const std::filesystem::path& project, bool inner);
    InterfaceCode::Headers generated_with(const std::string& name);
    OperatorLaunches::Known& operator_named(const std::string& type, const char* file);

    std::string soc_;
    OperatorLibrary library_;
    OperatorLaunches launches_;
    InterfaceCode code_;
    std::deque<AclnnInterface> interfaces_;
    std::set<std::pair<std::filesystem::path, bool>> generated_;
    std::map<std::string, OperatorLaunches::Known*> found_;
    InterfaceCode::Headers headers_;
    Paths include_dirs_;
};

}  // namespace ascsim
