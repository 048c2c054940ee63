// The kernel's calls that speak to its author.
#include <fmt/core.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <vector>

#include "models/parallel/backlog.h"
#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/kernel_text.h"
#include "sim/runtime/abi/operands.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestMessage = 512;

Code code_of(ascsim_abi::Complaint kind) {
    switch (kind) {
        case ascsim_abi::Complaint::Unsupported: return Code::Unsupported;
        case ascsim_abi::Complaint::BadParameter:
        case ascsim_abi::Complaint::WrongResult: return Code::BadParameter;
        case ascsim_abi::Complaint::Assertion: break;
    }
    return Code::KernelAssert;
}

// Scripts read a dump, so its heading has the chip's words.
std::string_view dumped_name(DType type) {
    if (type == DType::Half) return "float16";
    if (type == DType::Float) return "float32";
    return kDTypeRows[index_of(type)].run_file_name;
}

std::string_view dumped_name(Space space) {
    if (space == Space::BiasTable) return "BIAS";
    return space == Space::FixpipeBuffer ? "FIXBUF" : name_of(space);
}

/// The Fixpipe buffer stores only the fields of a scale's word.
std::string dumped_values(const std::byte* bytes, const Operand& tensor, std::size_t count, std::size_t row) {
    constexpr std::uint64_t kStoredBits = 0x7FE0FFFFE0FF;
    if (tensor.space != Space::FixpipeBuffer || size_of(tensor.dtype) != Bytes(sizeof(std::uint64_t)))
        return format_elements(bytes, tensor.dtype, count, row);
    std::vector<std::uint64_t> words(count);
    std::copy_n(bytes, count * sizeof(std::uint64_t), reinterpret_cast<std::byte*>(words.data()));
    for (std::uint64_t& word : words) word &= kStoredBits;
    return format_elements(reinterpret_cast<const std::byte*>(words.data()), tensor.dtype, count, row);
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_print(const char* format, const ascsim_abi::Printable* arguments, size_t count) {
    // Outside api_call, so that a bad string is the kernel's crash.
    const std::string text = format_printf(format, {arguments, count});
    if (ThreadFunction::running != nullptr) return ThreadFunction::running->state().print(text);
    // Host code reaches this too, after `using namespace AscendC`.
    if (Worker::current() == nullptr) return void(std::fputs(text.c_str(), stdout));
    api_call([&](Block& block) { block.issuer.state().print(text); });
}

void ascsim_dump(const ascsim_abi::Operand* tensor, uint32_t label, uint32_t count, uint32_t row) {
    api_call([&](Block& block) {
        Issuer& issuer = block.issuer;
        const Operand operand = operand_from(issuer, *tensor);
        if (!issuer.core_spec().has(operand.space)) return;
        Worker::current()->require_values();
        require_reachable(issuer, "DumpTensor", operand, AccessMode::Read,
                          {operand.address, operand.address + size_of(operand.dtype, count)});
        block.function.flush();
        issuer.barrier(Pipe::Scalar, Cause::Library);
        issuer.scalar().catch_up();
        Backlog::finish(&issuer.scalar().state().memory(operand));
        const Address shown =
            operand.space == Space::Gm ? Address{0} + (operand.address - operand.bounds.begin) : operand.address;
        issuer.state().print(fmt::format(
            "DumpTensor: desc={}, addr={:x}, data_type={}, position={}, dump_size={}\n{}\n", label, shown.value,
            dumped_name(operand.dtype), dumped_name(operand.space), count,
            dumped_values(issuer.scalar().state().memory(operand).at(operand.address), operand, count, row)));
    });
}

void ascsim_fail_assertion(const char* condition, const char* format, const ascsim_abi::Printable* arguments,
                           size_t count) {
    std::string text = format_printf(format, {arguments, count});
    while (text.ends_with('\n')) text.pop_back();
    const std::string message = fmt::format("the assertion `{}` failed", condition);
    const std::string detail = text.empty() ? "" : ": " + text;
    if (ThreadFunction* threads = ThreadFunction::running)
        threads->stop({Code::KernelAssert, message + " in " + threads->who() + detail});
    if (Worker::current() == nullptr) throw Error(Code::KernelAssert, message + " in host code" + detail);
    api_call([&](Block& block) {
        const std::string core = block.issuer.state().spec.core_name(block.issuer.core());
        throw Error(Code::KernelAssert, message + " on " + core + detail, {block.issuer.here()});
    });
}

void ascsim_complain(ascsim_abi::Complaint kind, const char* hint, const char* format, ...) {
    std::array<char, kLongestMessage> message{};
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(message.data(), message.size(), format, arguments);
    va_end(arguments);
    if (ThreadFunction::running != nullptr) ThreadFunction::running->stop({code_of(kind), message.data(), hint});
    api_call([&](Block& block) {
        const auto describe = [&] { return Diagnostic{code_of(kind), message.data(), hint, {block.issuer.here()}}; };
        if (kind < ascsim_abi::Complaint::WrongResult) throw Error(describe());
        block.issuer.state().findings.add(code_of(kind), Severity::Error, block.issuer.site(), SiteId::None, describe);
    });
}

void ascsim_break_rule(const CallRule* rule, const char* api, const char* found, ...) {
    std::array<char, kLongestMessage> instead{};
    va_list arguments;
    va_start(arguments, found);
    std::vsnprintf(instead.data(), instead.size(), found, arguments);
    va_end(arguments);
    api_call([&](Block& block) { block.issuer.break_rule(*rule, api, instead.data()); });
}

void ascsim_hold_elements(const CallRule* rule, const char* api, const ascsim_abi::Operand* source, int64_t count) {
    api_call([&](Block& block) {
        Issuer& issuer = block.issuer;
        if (!issuer.core_spec().has(Pipe::Vector)) return;
        issuer.state().announce(
            &RuntimeListener::elements_limited,
            LimitedElements{issuer.core(), issuer.site(), rule, api, operand_from(issuer, *source), count});
    });
}

void ascsim_bound_global(ascsim_abi::Tensor* tensor) {
    api_call([&](Block& block) { tensor->capacity = static_cast<uint32_t>(block.issuer.site()); });
}

void ascsim_size_unset(const ascsim_abi::Tensor* tensor) {
    api_call([&](Block& block) {
        LaunchState& state = block.issuer.state();
        const SiteId bound =
            tensor->capacity < state.sites.size() ? static_cast<SiteId>(tensor->capacity) : SiteId::None;
        state.findings.add(Code::SizeUnset, Severity::Error, block.issuer.site(), bound, [&] {
            return Diagnostic{
                {},
                "GetSize is called on a GlobalTensor that was bound without a length, so the result is not its size",
                "pass the number of elements to SetGlobalBuffer",
                {block.issuer.here(), state.sites.locate(bound, "it was bound here")}};
        });
    });
}
