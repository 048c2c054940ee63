#include "sim/runtime/function_recorder.h"

#include <fmt/core.h>

#include "models/ops/catalogue.h"
#include "models/ops/register/rows.h"
#include "models/timing/register_timing.h"

namespace ascsim {
namespace {

constexpr unsigned kValueBits = 23;
constexpr std::uint32_t kValueMask = (1U << kValueBits) - 1;
constexpr std::size_t kMostRecordedSteps = (kValueMask - 3) / 2;

}  // namespace

void FunctionRecorder::begin(const char* name, const Modes& modes) {
    if (depth_++ > 0) {
        if (name_ == nullptr) name_ = name;
        return;
    }
    const Storage* ub = issuer_.scalar().state().memories[index_of(Space::Ub)];
    ub_ = ub == nullptr ? 0 : reinterpret_cast<std::uintptr_t>(ub->at(Address{0}));
    call_number_ = (call_number_ + (1U << kValueBits)) & ~kConstantBit;
    name_ = name;
    site_ = issuer_.site();
    modes_ = modes;
    steps_.clear();
    issued_ = 0;
    pipe_caught_up_ = scalar_has_accessed_ = false;
    ScalarMeter::running = nullptr;
}

void FunctionRecorder::end() {
    if (--depth_ > 0) return;
    issuer_.meter().resume_counting();
    if (ub_ != 0) issue_part(true);
}

RegisterValue FunctionRecorder::own_value(RegisterValue held) const {
    if ((held & kConstantBit) != 0) return held;
    const RegisterValue value = held & kValueMask;
    const bool is_own = (held & ~kValueMask) == call_number_ && value >= reg::result_of(0);
    return is_own && value < reg::result_of(steps_.size()) ? value : kUnwritten;
}

void FunctionRecorder::append(const char* api, const RegisterCall& call, std::int64_t address) {
    if (steps_.size() == kMostRecordedSteps) {
        throw Fault(FaultKind::Unsupported,
                    fmt::format("a vector function of more than {} instructions is not supported", kMostRecordedSteps),
                    "check that its loops end, or split it into several calls");
    }
    reg::RecordedStep step{call, issuer_.site(),
                           static_cast<std::int32_t>(std::clamp<std::int64_t>(address, INT32_MIN / 2, INT32_MAX / 2))};
    for (RegisterValue* value : {&step.call.a, &step.call.b, &step.call.c, &step.call.mask, &step.call.link})
        *value = own_value(*value);
    if (call.lane == DType::None) step.call.lane = call.type;
    std::vector<const char*>& names = issuer_.state().programs.names;
    if (index_of(step.site) >= names.size()) names.resize(index_of(step.site) + 1);
    names[index_of(step.site)] = api;
    steps_.push_back(step);
}

RegisterValue FunctionRecorder::add(const char* api, const RegisterCall& call, const void* pointer) {
    if (!recording()) {
        // A mask that is a constant needs no instruction.
        if (call.op == RegisterOp::CountLanes) return kUnwritten;
        throw Fault(FaultKind::BadParameter,
                    fmt::format("{} works on registers, but is called outside a vector function", api),
                    "call it in a __simd_vf__ function, or in a __VEC_SCOPE__ block");
    }
    if (ub_ == 0) return kUnwritten;
    if (call.op == RegisterOp::ClearAr) ar_cleared_ = true;
    if (call.op == RegisterOp::StoreSqueezed && !std::exchange(ar_cleared_, true)) {
        issuer_.state().findings.add(Code::RegisterStream, Severity::Warning, issuer_.site(), SiteId::None, [&] {
            return Diagnostic{
                .message =
                    fmt::format("{} takes its offset from the register AR, which this kernel has not cleared", api),
                .hint =
                    "call ClearSpr<SpecialPurposeReg::AR>() first, because AR keeps its value from the previous kernel",
                .locations = {issuer_.here()}};
        });
    }
    // A pointer that was cut down to 32 bits is an offset in UB.
    const auto place = reinterpret_cast<std::uintptr_t>(pointer);
    append(api, call, place <= UINT32_MAX ? static_cast<std::int32_t>(place) : static_cast<std::int64_t>(place - ub_));
    return call_number_ | reg::result_of(steps_.size() - 1);
}

bool FunctionRecorder::pending_steps_meet(AccessMode mode, Range range) const {
    const unsigned rivals = mode == AccessMode::Read ? kVectorStore : kVectorStore | kVectorLoad;
    return std::ranges::any_of(std::span(steps_).subspan(issued_), [&](const reg::RecordedStep& step) {
        if ((reg::access_kind(step.call.op) & rivals) == 0) return false;
        // The others are strided, or data chooses their bytes.
        const bool is_dense = step.call.length > 0;
        return range.end.value > step.address && (!is_dense || range.begin.value < step.address + step.call.length);
    });
}

void FunctionRecorder::before_scalar_access(AccessMode mode, Range range) {
    const char* api = mode == AccessMode::Read ? "a scalar load" : "a scalar store";
    const RegisterCall access{
        .op = mode == AccessMode::Read ? RegisterOp::ScalarLoad : RegisterOp::ScalarStore,
        .length = static_cast<std::uint16_t>(std::min<std::int64_t>(range.size().value, UINT16_MAX))};
    // Each part is searched for missing barriers, so the access belongs to the one before it and to the one after.
    if (pending_steps_meet(mode, range)) {
        append(api, access, range.begin.value);
        issue_part(false);
    }
    append(api, access, range.begin.value);
    if (!std::exchange(pipe_caught_up_, true)) issuer_.order(Pipe::Vector, Pipe::Scalar, Cause::Library);
    scalar_has_accessed_ = true;
}

PreparedInstruction& FunctionRecorder::prepare(bool is_last) const {
    LaunchState& state = issuer_.state();
    if (state.spec.registers.costs.empty())
        throw Fault(FaultKind::Unsupported, "the chip file has no group `registers`, which a vector function needs");
    auto program = std::make_shared<reg::Program>();
    program->first = issued_;
    program->is_last_part = is_last;
    program->steps.reserve(steps_.size());
    for (const reg::RecordedStep& step : steps_)
        program->steps.push_back({step, state.programs.names[index_of(step.site)]});

    Instruction instruction;
    instruction.operation = &operation_of(Opcode::VectorFunction);
    instruction.name = name_ == nullptr ? "a vector function" : name_;
    instruction.site = site_;
    instruction.modes = modes_;
    reg::plan(*program, instruction, state.spec, [this](Address address) {
        // Pools may lie over one another, and the longest buffer is the one that raises no false alarm.
        Operand found{.space = Space::Ub};
        pipes_.for_each_buffer([&](const Buffer& buffer) {
            const bool holds = buffer.space == Space::Ub && buffer.range.contains({address, address + Bytes(1)});
            if (holds && buffer.range.end > found.bounds.end)
                found = {.space = Space::Ub, .buffer = buffer.id, .bounds = buffer.range};
        });
        return found;
    });
    program->time = reg::time_of(*program, state.spec);
    instruction.repeats = program->time.body.value;
    instruction.program = std::move(program);
    return state.board.instructions().add(instruction);
}

void FunctionRecorder::issue_part(bool is_last) {
    if (steps_.empty()) return;
    setting_ = {index_of(site_), modes_.control, issued_, is_last ? 1U : 0U};
    pipes_.for_each_buffer([this](const Buffer& buffer) {
        setting_.push_back(static_cast<std::uint64_t>(buffer.range.begin.value ^ buffer.range.end.value << 24) ^
                           std::uint64_t{index_of(buffer.id)} << 48U);
    });
    const ProgramCache::Key key{steps_, setting_};
    const std::uint64_t hash = key.hash();
    ProgramCache& cache = issuer_.state().programs;
    PreparedInstruction* prepared = cache.find(key, hash);
    if (prepared == nullptr) {
        prepared = &prepare(is_last);
        cache.add(key, hash, *prepared);
    }
    issued_ = steps_.size();
    pipe_caught_up_ = false;
    if (std::exchange(scalar_has_accessed_, false)) issuer_.order(Pipe::Scalar, Pipe::Vector, Cause::Library);
    issuer_.instruction({prepared, Bytes(0)});
}

}  // namespace ascsim
