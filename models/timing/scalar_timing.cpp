#include "models/timing/scalar_timing.h"

namespace ascsim {
namespace {

struct ScalarTimes {
    /// Until the next operation can start, and until the result can be used.
    std::int64_t held = 0;
    std::int64_t latency = 0;
};

ScalarTimes scalar_times(ScalarOperation::Kind kind, const ScalarPipeline& pipeline) {
    using Kind = ScalarOperation::Kind;
    const std::int64_t slot = Rate::kScale / pipeline.issue_width;
    switch (kind) {
        case Kind::Join:
        case Kind::Await:
        case Kind::RunTimeCall:
        case Kind::ChangingCall: break;
        case Kind::Integer: return {slot, Rate::kScale};
        case Kind::Multiply: return {slot, pipeline.multiply};
        case Kind::Divide: return {pipeline.divide, pipeline.divide};
        case Kind::LongDivide: return {pipeline.long_divide, pipeline.long_divide};
        case Kind::Float: return {slot, pipeline.floating};
        case Kind::FloatDivide: return {pipeline.float_divide, pipeline.float_divide};
        case Kind::LocalLoad: return {Rate::kScale, pipeline.local_load};
        case Kind::CachedLoad: return {Rate::kScale, pipeline.cached_load};
        case Kind::LocalStore:
        case Kind::CachedStore: return {Rate::kScale};
        case Kind::Branch: return {pipeline.branch};
    }
    return {};
}

}  // namespace

std::vector<ScalarCharge> schedule_scalar_code(std::span<const ScalarOperation> code, const ScalarPipeline& pipeline) {
    using Kind = ScalarOperation::Kind;
    struct Result {
        std::int64_t ready = 0;
        std::uint32_t line = 0;
    };
    std::vector<Result> results(1);
    std::vector<ScalarCharge> charges;
    std::int64_t now = 0;
    // When UB takes the next access, and the line of the latest.
    Result port;
    for (const ScalarOperation& operation : code) {
        const Result first = results[operation.first];
        const Result input = results[operation.second].ready > first.ready ? results[operation.second] : first;
        if (operation.kind == Kind::Join) {
            results.push_back(input);
            continue;
        }
        const auto await = [&](const Result& result) {
            if (result.ready <= now) return;
            charges.push_back({operation.step, result.line, result.ready - now});
            now = result.ready;
        };
        await(input);
        const bool in_ub = operation.kind == Kind::LocalLoad || operation.kind == Kind::LocalStore;
        if (in_ub) {
            await(port);
            port = {now + pipeline.local_interval, operation.line};
        }
        const ScalarTimes times = scalar_times(operation.kind, pipeline);
        const std::int64_t charged = times.held - (in_ub ? kAccessIssue.value * Rate::kScale : 0);
        if (charged > 0) charges.push_back({operation.step, operation.line, charged});
        results.push_back({now + times.latency, operation.line});
        now += times.held;
        // The block that follows in the table need not be the one that runs next.
        if (operation.kind == Kind::Branch) await(port);
    }
    return charges;
}

}  // namespace ascsim
