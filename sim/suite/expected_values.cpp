// references/compute_references.py is the other side.
#include "sim/suite/expected_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "models/arch/lookup.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/data/data_file.h"
#include "sim/data/python.h"
#include "sim/data/tensor_data.h"
#include "sim/data/tolerance.h"
#include "sim/shipped/stated_case.h"

namespace ascsim {
namespace {

using Json = nlohmann::ordered_json;

/// In the order of ShippedReference::Kind.
constexpr std::array kReferenceKinds{"", "golden", "atk", "expect_function"};

Json json_or_null(const Value& value) { return value.is_null() ? Json() : python_value(value); }

Json describe_reference(const ShippedReference& reference) {
    Json arguments = Json::array();
    for (const InterfaceArgument& each : reference.arguments) {
        arguments.push_back(
            {{"name", each.name}, {"input", each.input}, {"value", json_or_null(each.value)}, {"list", each.list}});
    }
    return {{"kind", kReferenceKinds[index_of(reference.kind)]},
            {"file", reference.file},
            {"name", reference.name},
            {"torch_function", reference.torch_function},
            {"arguments", arguments}};
}

Json describe_parameter(const PlannedCase& planned, const TensorOutline& outline, const std::filesystem::path& folder) {
    Json tensors = Json::array();
    const auto argument = std::ranges::find(planned.run.tensors, outline.name, &TensorArgument::name);
    const ShippedArgument* stated = planned.shipped.find(outline.name);
    const ShippedTensor first = stated != nullptr && !stated->tensors.empty() ? stated->tensors[0] : ShippedTensor{};
    for (const TensorSpec& tensor :
         argument != planned.run.tensors.end() ? argument->tensors : std::vector<TensorSpec>{}) {
        const std::string file = outline.input ? fmt::format("{}.{}.given.npy", planned.stem, tensor.name) : "";
        if (outline.input) write_npy(folder / file, tensor, initial_contents(tensor, planned.run.seed));
        const TypeTolerance usual = tolerance_of(tensor.dtype);
        tensors.push_back({{"name", tensor.name},
                           {"dtype", run_file_name(tensor.dtype)},
                           {"shape", tensor.shape},
                           {"format", tensor.format},
                           {"file", file},
                           {"defaults", {usual.rtol, usual.atol, usual.share}},
                           {"listed", first.values.size() > 1 && planned.shipped.level != CaseLevel::Kernel},
                           {"rtol", first.rtol},
                           {"atol", first.atol}});
    }
    return {{"name", outline.name},
            {"input", outline.input},
            {"output", outline.output},
            {"list", outline.list},
            {"tensors", tensors}};
}

Json describe_job(const PlannedCase& planned, const OperatorOutline& op, const ChipSpec& chip,
                  const std::filesystem::path& folder) {
    Json job{{"name", planned.stem},
             {"operator", op.type},
             {"soc", generation_of(chip).names.soc},
             {"reference", describe_reference(planned.shipped.reference)},
             {"attributes", Json::object()},
             {"parameters", Json::array()}};
    for (const Value& each : planned.run.attrs.items) job["attributes"][each.name] = json_or_null(each);
    for (const TensorOutline& each : op.tensors) job["parameters"].push_back(describe_parameter(planned, each, folder));
    return job;
}

void set_tensor_key(PlannedCase& planned, const std::string& tensor, const std::string& key, Value value) {
    value.name = fmt::format("tensors.{}.{}", tensor, key);
    set_at_path(planned.run.document, std::move(value));
}

/// A reference that checks the first output and leaves out a later one suggests that this case does not use it.
void mark_unused_outputs(PlannedCase& planned, const Json& checked) {
    bool is_first = true;
    for (const TensorSpec* tensor : planned.run.all_tensors()) {
        if (!tensor->output) continue;
        const bool has_values = checked.contains(tensor->name);
        if (std::exchange(is_first, false) && !has_values) return;
        if (!has_values && tensor->contents == Contents::Uninit)
            set_tensor_key(planned, tensor->name, "optional", scalar_value("true", false));
    }
}

void take_result(PlannedCase& planned, const Json& result, const std::filesystem::path& from,
                 const std::filesystem::path& to) {
    const auto keep = [&](const std::string& file) {
        write_atomically(to / file, read_own_file(from / file, SIZE_MAX));
        return scalar_value(file, true);
    };
    for (const auto& [name, file] : result.at("inputs").items()) {
        set_tensor_key(planned, name, "file", keep(file));
        for (const char* key : {"init", "range"}) set_tensor_key(planned, name, key, {});
    }
    for (const auto& [name, keys] : result.at("outputs").items()) {
        for (const auto& [key, value] : keys.items())
            set_tensor_key(planned, name, key, key == "expect" ? keep(value) : number_value(value.get<double>()));
    }
    mark_unused_outputs(planned, result.at("outputs"));
    if (result.at("confirms_shapes")) planned.disputes_inference = false;
    planned.result.reason = result.at("problem");
    if (planned.result.doubt.empty()) planned.result.doubt = result.at("doubt");
    if (result.at("unfit")) planned.result.verdict = CaseVerdict::Skipped;
}

std::string python_failure(const std::optional<ProcessResult>& end) {
    if (!end) return "the reference needs Python with NumPy; install it, or set ASCSIM_PYTHON";
    if (end->timed_out) return "the reference exceeded the time limit";
    if (end->signal != 0) return fmt::format("Python was ended by signal {}", end->signal);
    const std::vector<std::string> lines = split(trim(end->errors), '\n');
    return fmt::format("Python exited with code {}: {}", end->exit_code, lines.empty() ? "" : lines.back());
}

}  // namespace

void add_expected_values(std::vector<PlannedCase>& cases, const OperatorOutline& op, const ChipSpec& chip,
                         const std::filesystem::path& folder, double timeout_seconds) {
    const TemporaryFolder scratch;
    std::vector<PlannedCase*> waiting;
    Json jobs = Json::array();
    for (PlannedCase& each : cases) {
        if (each.shipped.reference.kind == ShippedReference::Kind::None) continue;
        waiting.push_back(&each);
        jobs.push_back(describe_job(each, op, chip, scratch.path()));
    }
    if (waiting.empty()) return;
    write_atomically(scratch.path() / "jobs.json", jobs.dump(-1, ' ', false, Json::error_handler_t::replace));
    // One process serves all cases, since it takes seconds to import PyTorch.
    const auto end = run_python({.arguments = {resource_dir() / "references/compute_references.py", scratch.path()},
                                 .folder = scratch.path(),
                                 .timeout_seconds = timeout_seconds});
    for (PlannedCase* each : waiting) {
        const std::filesystem::path file = scratch.path() / (each->stem + ".result.json");
        const Json result = Json::parse(exists(file) ? read_own_file(file) : "", nullptr, false);
        if (result.is_object()) {
            take_result(*each, result, scratch.path(), folder);
            continue;
        }
        each->result.reason = python_failure(end);
        if (each->result.doubt.empty() && !each->shipped.reference.file.empty())
            each->result.doubt = "its reference, which may have made the inputs valid, did not run";
    }
}

}  // namespace ascsim
