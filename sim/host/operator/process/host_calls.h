// Calls an operator's functions, and turns a status or an answer that is no good into a diagnostic.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/host/operator/call_node.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

Location definition_at(const void* function);
template <class Function>
Location definition_of(Function* function) {
    return definition_at(reinterpret_cast<const void*>(function));
}

/// At the first error that the code logged; or else where it last named a failure; or else at the function.
HostReply tiling_failure(std::string message, const Location& function, std::string hint = {});

struct HostCaller {
    const Operator& op;
    double timeout_seconds = 0;

    /// The failure, if the function returns one. Throws Error if it crashes.
    template <class Context>
    std::optional<HostReply> operator()(ge::graphStatus (*function)(Context*), Context context,
                                        std::string_view what) const {
        return call([&] { return function(&context); }, reinterpret_cast<const void*>(function), what);
    }
    std::optional<HostReply> call(const std::function<ge::graphStatus()>& code, const void* function,
                                  std::string_view what) const;
};

class TilingCall {
public:
    TilingCall(const RunSpec& run, const OperatorCall& call, const HostCaller& caller);

    /// The failure, if there is one. Throws Error if the code crashes, or if the operator has no tiling function.
    std::optional<HostReply> run();
    const ascsim_host::TilingAnswers& answers() const { return answers_; }
    std::vector<std::byte> data() const;

private:
    std::optional<HostReply> call_functions();
    /// With a hint. Empty if there is none.
    std::pair<std::string, std::string> problem_with_answers() const;

    const RunSpec& run_;
    HostCaller call_;
    CallNode node_;
    fe::PlatFormInfos platform_;
    std::vector<std::byte> buffer_;
    ascsim_host::TilingAnswers answers_;
};

}  // namespace ascsim
