// ACL's calls that compile a kernel from text, load it, and launch it by handle.
#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "sim/host/acl/answers.h"
#include "sim/host/host_guard.h"
#include "sim/include/vendor/acl/acl_rt_compile.h"

namespace ascsim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelText, file, source, headers, defines, include_dirs)

namespace {

/// Its main() stores the entry and its invoker at the two addresses that it is given as text.
constexpr std::string_view kEntryFinder = R"(
extern "C" unsigned long strtoul(const char*, char**, int) noexcept;
template <class... Parameters>
void ascsim_hand_over(char** words, void (*entry)(Parameters...)) {
    *(ascsim_glue::AnyFunction*)strtoul(words[0], nullptr, 0) = (ascsim_glue::AnyFunction)entry;
    *(ascsim_glue::Invoker*)strtoul(words[1], nullptr, 0) = &ascsim_glue::Signature<Parameters...>::invoke;
}
)";

/// The last of `entries` becomes the kernel's entry. Throws Error.
std::unique_ptr<TextKernel> build_text(const KernelText& text, const std::set<std::string>& entries,
                                       const ChipSpec& chip) {
    const DeviceTime not_the_programs;
    auto kernel = std::make_unique<TextKernel>();
    std::string source = fmt::format("{}\n{}int main(int, char** words) {{\n", text.source, kEntryFinder);
    for (const std::string& entry : entries) source += fmt::format("    ascsim_hand_over(words, {});\n", entry);
    const std::string stem = std::filesystem::path(text.file).stem();
    BuildOptions build{.sources = {kernel->folder.path() / ((stem.empty() ? "kernel" : stem) + ".asc")},
                       .include_dirs = {text.include_dirs.begin(), text.include_dirs.end()},
                       .defines = text.defines,
                       .generated = text.headers};
    write_atomically(build.sources.front(), source + "    return 0;\n}\n");
    kernel->program = std::make_unique<CompiledProgram>(build, chip);
    kernel->program->run_main({fmt::format("{}", static_cast<void*>(&kernel->entry)),
                               fmt::format("{}", static_cast<void*>(&kernel->invoker))});
    return kernel;
}

/// Takes -D and -I, with the value attached or as the next option. The others steer only the device compiler.
void read_compile_options(KernelText& text, const std::vector<std::string>& options) {
    for (std::size_t i = 0; i < options.size(); ++i) {
        const std::string flag = options[i].substr(0, 2);
        if (flag != "-D" && flag != "-I") continue;
        const std::string value = options[i] == flag && i + 1 < options.size() ? options[++i] : options[i].substr(2);
        const std::size_t equals = value.find('=');
        if (flag == "-I") {
            text.include_dirs.push_back(std::filesystem::absolute(value));
        } else {
            text.defines[value.substr(0, equals)] = equals == std::string::npos ? "1" : value.substr(equals + 1);
        }
    }
}

template <class Use>
aclError with_text_program(std::string_view call, aclrtcProg handle, bool has_arguments, Use use) {
    const ProgramHost::Access host;
    auto& programs = host->acl().texts.programs;
    if (!programs.contains(handle)) {
        return host->refuse(ACL_ERROR_RTC_INVALID_PROG,
                            fmt::format("{} is given a program that was destroyed or never created", call));
    }
    if (!has_arguments)
        return host->refuse(ACL_ERROR_RTC_INVALID_INPUT, fmt::format("{} is given a null pointer", call));
    return use(programs.at(handle));
}

aclError hand_out_bytes(const std::string& bytes, std::size_t count, char* place) {
    std::memcpy(place, bytes.c_str(), count);
    return ACL_SUCCESS;
}

/// A program may handle a compile error itself. What ascsim lacks ends it.
aclError refuse_build(ProgramHost& host, const Error& error, aclError code, std::string& log) {
    if (error.diagnostic.code != Code::CompileError) host.stop(error.diagnostic);
    for (const Location& place : error.diagnostic.locations)
        log += fmt::format("{}:{}: ", std::filesystem::path(place.file).filename().string(), place.line);
    log += error.diagnostic.message;
    return host.refuse(code, "the kernel's text does not compile: " + log);
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

aclError aclrtcCreateProg(aclrtcProg* prog, const char* src, const char* name, int numHeaders, const char** headers,
                          const char** includeNames) {
    const ProgramHost::Access host;
    if (prog == nullptr || src == nullptr || (numHeaders > 0 && (headers == nullptr || includeNames == nullptr)))
        return host->refuse(ACL_ERROR_RTC_INVALID_INPUT, "aclrtcCreateProg is given a null pointer");
    *prog = host->acl().new_handle();
    KernelText& text = host->acl().texts.programs[*prog].text;
    text.file = name == nullptr ? "" : name;
    text.source = src;
    for (int i = 0; i < numHeaders; ++i) text.headers[includeNames[i]] = headers[i];
    return ACL_SUCCESS;
}

aclError aclrtcDestroyProg(aclrtcProg* prog) {
    return with_text_program(__func__, prog == nullptr ? nullptr : *prog, true, [&](TextProgram& /*program*/) {
        ProgramHost::Access()->acl().texts.programs.erase(std::exchange(*prog, nullptr));
        return ACL_SUCCESS;
    });
}

aclError aclrtcAddNameExpr(aclrtcProg prog, const char* nameExpression) {
    return with_text_program(__func__, prog, nameExpression != nullptr, [&](TextProgram& program) {
        program.names.insert(nameExpression);
        return ACL_SUCCESS;
    });
}

aclError aclrtcCompileProg(aclrtcProg prog, int numOptions, const char** options) {
    return with_text_program(__func__, prog, numOptions <= 0 || options != nullptr, [&](TextProgram& program) {
        const ProgramHost::Access host;
        KernelText text = program.text;
        read_compile_options(text, {options, options + std::max(numOptions, 0)});
        program.log.clear();
        program.binary.clear();
        try {
            build_text(text, program.names, host->chip());
        } catch (const Error& error) {
            return refuse_build(*host, error, ACL_ERROR_RTC_COMPILATION, program.log);
        }
        nlohmann::json::to_cbor(nlohmann::json(text), program.binary);
        return aclError{ACL_SUCCESS};
    });
}

aclError aclrtcGetLoweredName(aclrtcProg prog, const char* nameExpression, const char** loweredName) {
    return with_text_program(__func__, prog, nameExpression != nullptr, [&](const TextProgram& program) {
        const auto found = program.names.find(nameExpression);
        if (found != program.names.end()) return answer("aclrtcGetLoweredName", loweredName, found->c_str());
        return ProgramHost::Access()->refuse(ACL_ERROR_RTC_NAME_EXPR_NOT_VALID,
                                             fmt::format("aclrtcAddNameExpr was not given {}", nameExpression));
    });
}

aclError aclrtcGetBinDataSize(aclrtcProg prog, size_t* binDataSizeRet) {
    return with_text_program(__func__, prog, true, [&](const TextProgram& program) {
        return answer("aclrtcGetBinDataSize", binDataSizeRet, program.binary.size());
    });
}

aclError aclrtcGetBinData(aclrtcProg prog, char* binData) {
    return with_text_program(__func__, prog, binData != nullptr, [&](const TextProgram& program) {
        return hand_out_bytes(program.binary, program.binary.size(), binData);
    });
}

aclError aclrtcGetCompileLogSize(aclrtcProg prog, size_t* logSizeRet) {
    return with_text_program(__func__, prog, true, [&](const TextProgram& program) {
        return answer("aclrtcGetCompileLogSize", logSizeRet, program.log.size() + 1);
    });
}

aclError aclrtcGetCompileLog(aclrtcProg prog, char* log) {
    return with_text_program(__func__, prog, log != nullptr, [&](const TextProgram& program) {
        return hand_out_bytes(program.log, program.log.size() + 1, log);
    });
}

aclError aclrtBinaryLoadFromData(const void* data, size_t length, const aclrtBinaryLoadOptions* /*options*/,
                                 aclrtBinHandle* binHandle) {
    const ProgramHost::Access host;
    if (const aclError error = host->check_context(__func__)) return error;
    if (data == nullptr || length == 0)
        return host->refuse(ACL_ERROR_INVALID_PARAM, "aclrtBinaryLoadFromData is given no data");
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    void* const handle = host->acl().new_handle();
    try {
        host->acl().texts.binaries.emplace(handle, nlohmann::json::from_cbor(bytes, bytes + length).get<KernelText>());
    } catch (const nlohmann::json::exception&) {
        host->stop({Code::Unsupported, "a binary that does not come from ascsim's aclrtcGetBinData is not supported"});
    }
    return answer(__func__, binHandle, handle);
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binHandle, const char* kernelName, aclrtFuncHandle* funcHandle) {
    const ProgramHost::Access host;
    TextKernels& texts = host->acl().texts;
    if (!texts.binaries.contains(binHandle) || kernelName == nullptr)
        return host->refuse(ACL_ERROR_RT_PARAM_INVALID, "aclrtBinaryGetFunction needs a loaded binary and a name");
    void* const handle = host->acl().new_handle();
    try {
        texts.functions.emplace(handle, build_text(texts.binaries.at(binHandle), {kernelName}, host->chip()));
    } catch (const Error& error) {
        std::string log;
        return refuse_build(*host, error, ACL_ERROR_RT_PARAM_INVALID, log);
    }
    for (const Diagnostic& refusal : texts.functions.at(handle)->program->refusals()) host->findings().add(refusal);
    return answer(__func__, funcHandle, handle);
}

aclError aclrtBinaryUnLoad(aclrtBinHandle binHandle) {
    const ProgramHost::Access host;
    if (host->acl().texts.binaries.erase(binHandle) != 0) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID, "aclrtBinaryUnLoad is given a binary that is not loaded");
}

aclError aclrtLaunchKernelWithArgsArray(aclrtFuncHandle funcHandle, uint32_t numBlocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg* /*cfg*/, void** args) {
    const ProgramHost::Access host;
    const auto found = host->acl().texts.functions.find(funcHandle);
    if (found == host->acl().texts.functions.end())
        return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                            "aclrtLaunchKernelWithArgsArray is given an invalid function handle");
    const TextKernel& kernel = *found->second;
    const std::size_t count = kernel.program->kernel(kernel.entry, kernel.invoker).entry().parameters.size();
    if (count > 0 && (args == nullptr || std::count(args, args + count, nullptr) > 0))
        return host->refuse(ACL_ERROR_INVALID_PARAM,
                            "aclrtLaunchKernelWithArgsArray needs the address of each argument");
    std::vector<const void*> values(args, args + count);
    values.push_back(nullptr);
    host->configure_launch(numBlocks, stream);
    host->launch(kernel.entry, kernel.invoker, values.data());
    return ACL_SUCCESS;
}
