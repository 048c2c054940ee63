// The kernels that a program compiles from text while it runs.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "sim/base/files.h"
#include "sim/compiler/program.h"

namespace ascsim {

/// All that a build needs. It also is the "binary" that the program gets, so that one can be stored and loaded later.
struct KernelText {
    std::string file;
    std::string source;
    std::map<std::string, std::string> headers;
    std::map<std::string, std::string> defines;
    std::vector<std::string> include_dirs;
};

struct TextProgram {
    KernelText text;
    std::set<std::string> names;
    /// Empty until it has compiled.
    std::string binary;
    std::string log;
};

/// One entry, built as a program of its own.
struct TextKernel {
    TemporaryFolder folder;
    std::unique_ptr<CompiledProgram> program;
    void (*entry)() = nullptr;
    ProgramKernel::Invoker invoker = nullptr;
};

/// Each by its handle.
struct TextKernels {
    std::map<const void*, TextProgram> programs;
    std::map<const void*, KernelText> binaries;
    std::map<const void*, std::unique_ptr<TextKernel>> functions;
};

}  // namespace ascsim
