#include "sim/host/operator/process/host_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/loader/source_lines.h"
#include "sim/host/host_guard.h"
#include "sim/host/host_log.h"
#include "sim/host/operator/tiling/tiling_structs.h"

namespace ascsim {
namespace {

/// The framework sizes the buffer for the operator's largest struct. This is more than any needs.
constexpr std::size_t kTilingCapacity = std::size_t{128} << 10;

std::string status_name(ge::graphStatus status) {
    if (status == ge::GRAPH_FAILED) return "GRAPH_FAILED";
    return status == ge::GRAPH_PARAM_INVALID ? "GRAPH_PARAM_INVALID" : fmt::format("the status {}", status);
}

/// The toolkit's helpers log from our headers, where the user has nothing to fix.
bool is_in_helper(const Location& place) { return is_own_file(place.file); }

}  // namespace

Location definition_at(const void* function) {
    const std::optional<CodeAddress> address = code_address_of(function);
    const std::vector<SourceFrame> frames = address ? user_frames_at(*address) : std::vector<SourceFrame>{};
    return frames.empty() ? Location{} : Location{frames.back().file, frames.back().line};
}

HostReply tiling_failure(std::string message, const Location& function, std::string hint) {
    Diagnostic diagnostic{Code::TilingFailed, std::move(message), std::move(hint), logged_errors()};
    std::vector<Location>& locations = diagnostic.locations;
    if (!locations.empty()) {
        diagnostic.message += ": " + std::exchange(locations.front().note, "");
        std::erase_if(locations, is_in_helper);
        if (locations.empty()) locations = {function};
        return {diagnostic};
    }
    for (const Location& line : failure_lines()) {
        const Location next{line.file, line.line, locations.empty() ? "" : "then here"};
        if (!is_in_helper(line) && (locations.empty() || locations.back().line != line.line)) locations.push_back(next);
    }
    if (locations.empty()) locations = {function};
    return {diagnostic};
}

std::optional<HostReply> HostCaller::call(const std::function<ge::graphStatus()>& code, const void* function,
                                          std::string_view what) const {
    ge::graphStatus status = ge::GRAPH_SUCCESS;
    call_host_function(
        fmt::format("the {} function", what), [&] { status = code(); }, timeout_seconds);
    if (status == ge::GRAPH_SUCCESS) return std::nullopt;
    Location place = std::ranges::all_of(logged_errors(), is_in_helper) ? definition_at(function) : Location{};
    if (place.file.empty()) place = op.where;
    HostReply reply =
        tiling_failure(fmt::format("the {} function of {} returned {}", what, op.type, status_name(status)), place,
                       "check the run file's shapes, dtypes and `attrs`");
    if (logged_errors().empty()) reply.wish = HostWish::FailureLines;
    return reply;
}

TilingCall::TilingCall(const RunSpec& run, const OperatorCall& call, const HostCaller& caller)
    : run_(run),
      call_(caller),
      node_(run, caller.op, call),
      buffer_(std::max(kTilingCapacity, caller.op.implementation.tiling_capacity)),
      answers_{{buffer_.data(), buffer_.size()}} {
    if (caller.op.implementation.tiling != nullptr) return;
    throw Error(Code::InvalidInput, fmt::format("{} has no tiling function for this chip", caller.op.type),
                {caller.op.where},
                "attach one with AICore().SetTiling or IMPL_OP_OPTILING; if it is outside op_host/, list its file in "
                "`host_sources`");
}

std::optional<HostReply> TilingCall::run() {
    if (std::optional<HostReply> failure = call_functions()) return failure;
    const auto [problem, hint] = problem_with_answers();
    if (problem.empty()) return std::nullopt;
    return HostReply{Diagnostic{
        Code::TilingFailed, "the tiling function " + problem, hint, {definition_of(call_.op.implementation.tiling)}}};
}

std::vector<std::byte> TilingCall::data() const {
    return {buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(answers_.data.GetDataSize())};
}

std::optional<HostReply> TilingCall::call_functions() {
    const Implementation& code = call_.op.implementation;
    void* compile_info = nullptr;
    if (code.create_compile_info != nullptr) {
        call_host_function(
            "the host code", [&] { compile_info = code.create_compile_info(); }, call_.timeout_seconds);
    }
    if (code.parse != nullptr) {
        auto failure =
            call_(code.parse, gert::TilingParseContext(node_.info(), platform_, "{}", compile_info), "TilingParse");
        if (failure) return failure;
    }
    auto failure = call_(code.tiling, gert::TilingContext(node_.info(), platform_, compile_info, answers_), "tiling");
    flush_mirrored_tilings();
    return failure;
}

std::pair<std::string, std::string> TilingCall::problem_with_answers() const {
    const std::size_t size = answers_.data.GetDataSize();
    if (size > buffer_.size())
        return {fmt::format("set a data size of {} bytes, but the buffer has {}", size, buffer_.size()), ""};
    if (size == 0 && std::ranges::any_of(buffer_, [](std::byte each) { return each != std::byte{0}; })) {
        return {"wrote tiling data but left its size at zero, so the kernel would get none",
                "call GetRawTilingData()->SetDataSize(tiling.GetDataSize())"};
    }
    if (!run_.block_dim && (answers_.blocks == 0 || answers_.blocks > kMaxBlockDim)) {
        return {fmt::format("asks for {} blocks", answers_.blocks),
                fmt::format("call SetBlockDim with 1 to {}", kMaxBlockDim)};
    }
    if (!run_.workspace && answers_.workspaces[0] > static_cast<std::size_t>(kMaxTensorBytes)) {
        return {fmt::format("asks for a workspace of {} bytes", answers_.workspaces[0]),
                fmt::format("a workspace has at most {} bytes", kMaxTensorBytes)};
    }
    return {};
}

}  // namespace ascsim
