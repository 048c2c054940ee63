// Builds a program, runs its main(), and finds a launched entry again in the copies that the cores run.
#include "sim/compiler/program.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "sim/compiler/build/linker_names.h"
#include "sim/compiler/builder.h"

namespace ascsim {

ProgramKernel::ProgramKernel(const CoreImages& images, const ImageSymbol& function, Invoker invoker,
                             const EntryOutline& entry)
    : images_(images), function_(function), invoker_(invoker), entry_(entry) {}

LoadedKernel ProgramKernel::fresh_instance(CoreId core, CoreKind kind) {
    Image& image = images_.on(kind);
    const ImageSymbol* function = image.counterpart(images_.primary(), function_);
    if (function == nullptr) {
        throw Error(Code::CompileError,
                    fmt::format("{} is not compiled for every kind of core that it runs on", name()),
                    {entry_.location});
    }
    LoadedKernel copy = image.fresh_copy(core);
    // Constructors belong to host code: the device compiler allows its globals none.
    copy.constructors = {};
    copy.entry = [invoker = invoker_, entry = address_in<void()>(copy, function->offset)](const void* arguments) {
        invoker(entry, arguments);
    };
    return copy;
}

CompiledProgram::CompiledProgram(const BuildOptions& build, const ChipSpec& chip)
    : CompiledProgram(build_libraries({BuildTarget::Program, build, device_target(chip)}), build) {}

CompiledProgram::CompiledProgram(BuiltLibraries built, const BuildOptions& build)
    : entries_(built.entries), images_(std::move(built)) {
    if (images_.primary().symbol("main") != nullptr) return;
    const std::string source = build.sources.front();
    throw Error(
        Code::InvalidInput, "these sources have no main()", {{source}},
        fmt::format("add the file that defines it, or launch the kernel from a run file: ascsim init {} > run.yaml",
                    source));
}

CompiledProgram::CompiledProgram(BuiltLibraries built) : entries_(built.entries), images_(std::move(built)) {
    images_.trap_undefined_symbols();
    host_copy_ = images_.primary().load_copy();
}

void* CompiledProgram::function(const std::string& symbol, std::ptrdiff_t earlier) const {
    if (const ImageSymbol* found = images_.primary().symbol(symbol, earlier))
        return address_in<void>(host_copy_, found->offset);
    throw Error(Code::InvalidInput, fmt::format("the library has no {} for this chip", demangled(symbol)), {},
                "build it again, with --chip");
}

int CompiledProgram::run_main(std::vector<std::string> arguments) {
    arguments_ = std::move(arguments);
    std::vector<char*> words;
    words.reserve(arguments_.size() + 1);
    for (std::string& argument : arguments_) words.push_back(argument.data());
    words.push_back(nullptr);

    Image& image = images_.primary();
    host_copy_ = image.load_copy();
    for (const auto constructor : host_copy_.constructors) constructor();
    auto* const main = address_in<int(int, char**, char**)>(host_copy_, image.symbol("main")->offset);
    return main(static_cast<int>(arguments_.size()), words.data(), environ);
}

void CompiledProgram::finalise() { images_.primary().finalise(host_copy_); }

std::vector<Diagnostic> CompiledProgram::refusals() const {
    std::vector<Diagnostic> all;
    for (const EntryOutline& entry : entries_) add_refusals(all, entry);
    return all;
}

ProgramKernel CompiledProgram::kernel(void (*entry)(), ProgramKernel::Invoker invoker) const {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(entry) - host_copy_.base;
    Image& image = images_.primary();
    const ImageSymbol& function = *image.function_at(offset);
    const auto is_it = [&](const EntryOutline& outline) { return outline.symbol == function.name; };
    auto found = std::ranges::find_if(entries_, is_it);
    // Static entries of two sources may share a name.
    for (auto other = found; (other = std::find_if(other + 1, entries_.end(), is_it)) != entries_.end();) {
        const std::vector<SourceFrame>& frames = image.user_frames_at(offset);
        if (!frames.empty() && frames.back().file == other->location.file) found = other;
    }
    return {images_, function, invoker, *found};
}

}  // namespace ascsim
