// Sources with their own main(), compiled for a chip. The host code runs in one copy, and the kernels in others.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/compiler/build/build_options.h"
#include "sim/compiler/build/entry_outline.h"
#include "sim/compiler/loader/image.h"

namespace ascsim {

/// One entry of a program, or one instance of a template, as host code has launched it.
class ProgramKernel final : public KernelCode {
public:
    /// Calls the entry with the values that `arguments` points to.
    using Invoker = void (*)(void (*entry)(), const void* arguments);

    ProgramKernel(const CoreImages& images, const ImageSymbol& function, Invoker invoker, const EntryOutline& entry);

    const EntryOutline& entry() const { return entry_; }
    /// With its template arguments.
    std::string name() const { return entry_.name + entry_.template_arguments; }
    LoadedKernel fresh_instance(CoreId core, CoreKind kind) override;

private:
    const CoreImages& images_;
    const ImageSymbol& function_;
    Invoker invoker_;
    const EntryOutline& entry_;
};

/// Host code that launches kernels: a program's own, or a stand-in for the caller of a library.
class HostedCode {
public:
    virtual ~HostedCode() = default;
    virtual int run_main(std::vector<std::string> arguments) = 0;
    virtual void finalise() = 0;
    /// From what an entry has passed to ascsim_launch.
    virtual ProgramKernel kernel(void (*entry)(), ProgramKernel::Invoker invoker) const = 0;
};

class CompiledProgram final : public HostedCode {
public:
    /// For a library, whose host code runs in its caller and may use what only that has.
    explicit CompiledProgram(BuiltLibraries built);
    /// Runs none of its code. Throws `invalid-input` if there is no main().
    CompiledProgram(BuiltLibraries built, const BuildOptions& build);
    /// Compiles it first.
    CompiledProgram(const BuildOptions& build, const ChipSpec& chip);

    void bind_undefined_symbols(const SymbolBinder& bind) { images_.bind_undefined_symbols(bind); }
    /// Loads the host's copy, and runs its constructors and main().
    int run_main(std::vector<std::string> arguments) override;
    /// Runs its exit handlers and destructors.
    void finalise() override;

    ProgramKernel kernel(void (*entry)(), ProgramKernel::Invoker invoker) const override;
    /// A library's function, as Image::symbol finds it. Throws Error if there is none.
    void* function(const std::string& symbol, std::ptrdiff_t earlier) const;
    /// What the device compiler would refuse in any entry, each once.
    std::vector<Diagnostic> refusals() const;

private:
    std::vector<EntryOutline> entries_;
    CoreImages images_;
    LoadedKernel host_copy_;
    /// Exit handlers may still look at them.
    std::vector<std::string> arguments_;
};

}  // namespace ascsim
