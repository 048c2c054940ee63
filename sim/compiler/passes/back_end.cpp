#include "sim/compiler/passes/back_end.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <filesystem>
#include <mutex>

#include "sim/base/diagnostic.h"
#include "sim/compiler/build/vendor_names.h"

namespace ascsim {
namespace {

constexpr std::pair<const char*, const char*> kBackEndSettings[] = {
    // A signal may stop a kernel at any instruction, so one without a line takes that of the one before.
    {"use-unknown-locations", "Disable"},
    // The address of a call is its site, so no call may be copied or merged.
    {"disable-tail-duplicate", "true"},
    {"disable-early-taildup", "true"},
    {"tail-dup-placement", "false"},
    {"enable-tail-merge", "false"},
    // A function has its frame wherever a signal may stop it.
    {"enable-shrink-wrap", "false"},
};

/// Without a handler LLVM exits at an error, such as the device's instructions in an `asm` statement.
struct FirstBackEndError final : llvm::DiagnosticHandler {
    std::string text;
    /// Clang's mark of the `asm` statement, if the error is in one.
    std::optional<std::uint64_t> statement;

    bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
        if (diagnostic.getSeverity() != llvm::DS_Error || !text.empty()) return true;
        llvm::raw_string_ostream stream(text);
        llvm::DiagnosticPrinterRawOStream printer(stream);
        diagnostic.print(printer);
        if (const auto* assembler = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&diagnostic)) {
            statement = assembler->getLocCookie();
        }
        return true;
    }
};

Diagnostic unsupported_assembly(const llvm::Module& module, std::uint64_t statement) {
    Diagnostic diagnostic = not_supported("inline assembly for the AI Core");
    const auto is_its_mark = [&](const llvm::MDOperand& mark) {
        return llvm::mdconst::extract<llvm::ConstantInt>(mark)->getZExtValue() == statement;
    };
    for (const llvm::Function& function : module) {
        for (const llvm::Instruction& instruction : llvm::instructions(function)) {
            const llvm::MDNode* marks = instruction.getMetadata("srcloc");
            const llvm::DILocation* place = instruction.getDebugLoc();
            if (marks == nullptr || place == nullptr || llvm::none_of(marks->operands(), is_its_mark)) continue;
            const std::filesystem::path folder = place->getDirectory().str();
            diagnostic.locations = {{folder / place->getFilename().str(), static_cast<int>(place->getLine())}};
        }
    }
    return diagnostic;
}

void set_up_back_end() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    for (const auto& [name, value] : kBackEndSettings)
        llvm::cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, value);
}

/// The optimiser gives line 0 to an instruction that stands for several.
void drop_line_zero(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        const llvm::DebugLoc& place = instruction.getDebugLoc();
        if (place && place.getLine() == 0 && !llvm::isa<llvm::CallBase>(instruction)) instruction.setDebugLoc({});
    }
}

std::unique_ptr<llvm::TargetMachine> machine_for(const std::string& triple, bool optimise) {
    std::string problem;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
    if (target == nullptr) throw Error(Code::CompileError, "LLVM cannot generate code for this host: " + problem);
    llvm::TargetOptions options;
    options.UseInitArray = true;
    options.TrapUnreachable = true;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
    options.DebuggerTuning = llvm::DebuggerKind::GDB;
    const auto level = optimise ? llvm::CodeGenOptLevel::Less : llvm::CodeGenOptLevel::None;
    return std::unique_ptr<llvm::TargetMachine>(
        target->createTargetMachine(triple, "", "", options, llvm::Reloc::PIC_, std::nullopt, level));
}

}  // namespace

std::string generate_machine_code(llvm::Module& module, bool optimise) {
    static std::once_flag once;
    std::call_once(once, set_up_back_end);
    for (llvm::Function& function : module) drop_line_zero(function);

    const std::unique_ptr<llvm::TargetMachine> machine = machine_for(module.getTargetTriple(), optimise);
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    llvm::legacy::PassManager passes;
    passes.add(new llvm::TargetLibraryInfoWrapperPass(machine->getTargetTriple()));
    if (machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile))
        throw Error(Code::CompileError, "LLVM cannot write an object file for " + module.getTargetTriple());

    auto handler = std::make_unique<FirstBackEndError>();
    const FirstBackEndError& error = *handler;
    module.getContext().setDiagnosticHandler(std::move(handler));
    passes.run(module);
    if (error.statement) throw Error(unsupported_assembly(module, *error.statement));
    if (!error.text.empty()) throw Error(Code::CompileError, error.text);
    return std::string(bytes);
}

}  // namespace ascsim
