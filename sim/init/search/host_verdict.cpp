#include "sim/init/search/host_verdict.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "sim/base/process.h"
#include "sim/config/yaml.h"
#include "sim/host/operator/inference/infer_outputs.h"
#include "sim/host/operator/process/host_process.h"
#include "sim/init/search/contents.h"

namespace ascsim {
namespace {

constexpr double kSecondsForOneCall = 1;
/// Any call that passes inference has come further than any that does not.
constexpr std::int64_t kPastInference = 1 << 24;

std::vector<Value> scalars_of(const std::vector<std::string>& texts) {
    std::vector<Value> values;
    values.reserve(texts.size());
    for (const std::string& text : texts) values.push_back({.kind = Value::Kind::Scalar, .text = text});
    return values;
}

TensorSpec spec_of(const GuessedTensor& tensor, const TensorOutline& outline, std::string name) {
    TensorSpec spec{.name = std::move(name), .dtype = tensor.dtype, .shape = tensor.shape, .output = outline.output};
    spec.source = {.kind = Value::Kind::Map, .path = spec.name};
    if (!tensor.format.empty()) {
        spec.format = tensor.format;
        spec.source.items.push_back({.kind = Value::Kind::Scalar, .name = "format", .text = tensor.format});
    }
    if (std::ranges::any_of(tensor.shape, [](std::int64_t extent) { return extent < 0; }) ||
        count_of(tensor.shape) > kMaxTensorBytes * 8 / bits_of(tensor.dtype))
        throw Error(Code::Limit, fmt::format("{} cannot have the shape {}", spec.name, yaml_list(tensor.shape)));
    if (!outline.input) return spec;
    spec.contents = tensor.arange               ? Contents::Arange
                    : tensor.values.empty()     ? Contents::Random
                    : tensor.values.size() == 1 ? Contents::Constant
                                                : Contents::Values;
    spec.values = scalars_of(tensor.values.empty() ? tensor.range : tensor.values);
    if (spec.contents == Contents::Values && std::ssize(spec.values) != spec.elements())
        throw Error(Code::InvalidInput, fmt::format("the values of {} do not fit its shape", spec.name));
    return spec;
}

class CallJudge {
public:
    CallJudge(const CallSpace& space, const Operator& op) : space_(space), caller_{op, kSecondsForOneCall} {}

    HostVerdict judge(const GuessedCall& call) {
        HostVerdict verdict{call};
        HostReply reply;
        std::int64_t progress = 0;
        restart_comparison_log();
        try {
            reply = infer(verdict.call);
            if (!reply.failure) {
                progress = kPastInference;
                restart_comparison_log();
                const RunSpec run = run_of(verdict.call);
                reply = TilingCall(run, bind(run), caller_).run().value_or(reply);
            }
        } catch (const Error& error) {
            reply = error.diagnostic.code == Code::KernelCrash ? explain_host_failure(error.diagnostic)
                                                               : HostReply{error.diagnostic};
        }
        verdict.log = comparison_log();
        verdict.log.progress += progress;
        std::tie(verdict.refusal, verdict.wish, verdict.symbol, verdict.library) =
            std::tie(reply.failure, reply.wish, reply.symbol, reply.library);
        return verdict;
    }

private:
    OperatorCall bind(const RunSpec& run) const {
        return bind_call(run, caller_.op, [] { return std::vector<std::string>(); });
    }

    bool is_open(const GuessedCall& call, std::size_t argument) const {
        return !space_.outline().tensors[argument].input && call.arguments[argument].source != ShapeSource::Own;
    }

    HostReply infer(GuessedCall& call) {
        RunSpec run = run_of(call);
        bool asks = false;
        for (std::size_t i = 0; i < run.tensors.size(); ++i) {
            for (TensorSpec& tensor : run.tensors[i].tensors) {
                if (!is_open(call, i)) continue;
                asks = tensor.shape_is_open = true;
                if (!call.arguments[i].typed) tensor.dtype = DType::None;
            }
        }
        if (!asks) return {};
        HostReply reply = infer_outputs(run, bind(run), caller_);
        for (std::size_t i = 0; i < run.tensors.size() && !reply.failure; ++i) {
            if (is_open(call, i)) take_inferred(run.tensors[i], reply.inferred, call.arguments[i]);
        }
        return reply;
    }

    static void take_inferred(const TensorArgument& asked, const std::vector<InferredOutput>& inferred,
                              GuessedArgument& argument) {
        argument.source = ShapeSource::Inferred;
        for (std::size_t member = 0; member < asked.tensors.size(); ++member) {
            const InferredOutput& found =
                *std::ranges::find(inferred, asked.tensors[member].name, &InferredOutput::tensor);
            GuessedTensor& tensor = argument.tensors[member];
            if (found.dtype != DType::None) tensor.dtype = found.dtype;
            if (found.shape && std::ranges::none_of(*found.shape, [](std::int64_t extent) { return extent < 0; })) {
                tensor.shape = *found.shape;
            } else {
                argument.source = ShapeSource::Open;
            }
        }
    }

    RunSpec run_of(const GuessedCall& bare) {
        const GuessedCall call = with_contents(space_, bare);
        RunSpec run;
        if (space_.counts_absent(call))
            run.document = {.kind = Value::Kind::Map,
                            .items = {{.kind = Value::Kind::Scalar, .name = "count_absent", .text = "true"}}};
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const TensorOutline& outline = space_.outline().tensors[i];
            TensorArgument& argument = run.tensors.emplace_back(TensorArgument{outline.name});
            argument.is_list = outline.list && (!outline.optional || !call.arguments[i].tensors.empty());
            for (const GuessedTensor& tensor : call.arguments[i].tensors) {
                argument.tensors.push_back(spec_of(
                    tensor, outline,
                    outline.list ? fmt::format("{}[{}]", outline.name, argument.tensors.size()) : outline.name));
            }
        }
        run.attrs.kind = space_.hints().attributes_by_position ? Value::Kind::List : Value::Kind::Map;
        for (std::size_t i = 0; i < call.attributes.size(); ++i) {
            if (call.attributes[i].empty()) continue;
            const auto [key, text] = space_.written_attribute(call, i);
            const auto [parsed, is_new] = parsed_.try_emplace(text);
            if (is_new) parsed->second = value_of({"attrs", text});
            run.attrs.items.emplace_back(parsed->second).name = key;
        }
        return run;
    }

    const CallSpace& space_;
    HostCaller caller_;
    std::map<std::string, Value> parsed_;
};

}  // namespace

void archive_members(Archive& archive, HostVerdict& one) {
    archive(one.call, one.refusal, one.log.progress, one.log.last, one.wish, one.symbol, one.library);
}

std::vector<HostVerdict> judge_calls(const CallSpace& space, const Operator& op, std::span<const GuessedCall> calls) {
    constexpr double kSecondsForAll = 20;
    const auto judge_all = [&] {
        // The C library reports a damaged heap here, and the verdict says enough.
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
        CallJudge judge(space, op);
        std::vector<HostVerdict> verdicts;
        for (const GuessedCall& call : calls) {
            const std::optional<Diagnostic>& refusal = verdicts.emplace_back(judge.judge(call)).refusal;
            // Its neighbours are likely to hang too.
            if (refusal && refusal->code == Code::Limit && !refusal->locations.empty()) break;
        }
        Archive archive;
        archive(verdicts);
        return archive.written();
    };
    const ProcessResult end = run_forked(judge_all, kSecondsForAll);
    std::vector<HostVerdict> verdicts;
    if (end.ok() && !end.output.empty()) {
        Archive(end.output)(verdicts);
    } else if (calls.size() == 1 || end.timed_out) {
        verdicts.push_back({calls.front(), Diagnostic{end.timed_out ? Code::Limit : Code::KernelCrash,
                                                      "the host code's process ended unexpectedly"}});
    } else {
        verdicts = judge_calls(space, op, calls.first(calls.size() / 2));
        std::ranges::move(judge_calls(space, op, calls.subspan(calls.size() / 2)), std::back_inserter(verdicts));
    }
    return verdicts;
}

}  // namespace ascsim
