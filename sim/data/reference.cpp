// run_reference.py is the other side: it reads request.json from a folder, and leaves .npy files or error.json there.
#include "sim/data/reference.h"

#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/data/data_file.h"
#include "sim/data/formula.h"
#include "sim/data/python.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

/// The exit code of run_reference.py without room for its files.
constexpr int kNoRoom = 87;

std::string file_name_for(const TensorSpec& tensor, std::string_view role) {
    return fmt::format("{}-{}.npy", role, tensor.name);
}

/// One file name, a list of them, or null for an absent tensor.
nlohmann::ordered_json file_names_for(const TensorArgument& argument, std::string_view role) {
    auto names = nlohmann::ordered_json::array();
    for (const TensorSpec& tensor : argument.tensors)
        names.push_back(role == "input" && tensor.contents == Contents::Uninit
                            ? nullptr
                            : nlohmann::ordered_json(file_name_for(tensor, role)));
    if (argument.is_list) return names;
    return names.empty() ? nullptr : names.front();
}

void write_reference_request(const RunSpec& run, const fs::path& folder) {
    const auto none = nlohmann::ordered_json::object();
    nlohmann::ordered_json request{
        {"inputs", none}, {"outputs", none}, {"values", none}, {"required", nlohmann::ordered_json::array()}};
    for (const TensorArgument& argument : run.tensors) {
        bool is_input = !argument.output();
        for (const TensorSpec& tensor : argument.tensors) {
            if (tensor.contents == Contents::Uninit || (tensor.output && tensor.same_as)) continue;
            write_npy(folder / file_name_for(tensor, "input"), tensor, initial_contents(tensor, run.seed));
            is_input = true;
        }
        if (is_input) request["inputs"][argument.name] = file_names_for(argument, "input");
        if (argument.output()) request["outputs"][argument.name] = file_names_for(argument, "output");
    }
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->output && tensor->formula.empty() && tensor->expect.empty())
            request["required"].push_back(tensor->name.substr(0, tensor->name.find('[')));
    }
    for (const Value* value : named_values(run)) request["values"][value->name][value->path] = python_value(*value);
    write_atomically(folder / "request.json", request.dump());
}

Value reference_place(const RunSpec& run) { return {.path = "reference", .where = run.where("reference")}; }

ProcessResult run_with_numpy(const RunSpec& run, const fs::path& folder) {
    const auto result = run_python({.arguments = {resource_dir() / "run_reference.py", run.reference, folder},
                                    .folder = run.reference.parent_path()});
    if (result) return *result;
    throw reference_place(run).error(fmt::format("found no Python with NumPy; tried {}", join(python_interpreters())),
                                     "install python3-numpy, or set ASCSIM_PYTHON to an interpreter that has NumPy");
}

Error reference_failure(const RunSpec& run, const fs::path& folder, const ProcessResult& result) {
    if (result.exit_code == kNoRoom || result.signal == SIGXFSZ) {
        return reference_place(run).error(
            fmt::format("no space is left for the script's results in {}", folder.parent_path().string()),
            "free some space, or set $TMPDIR", Code::Limit);
    }
    if (result.signal == SIGKILL)
        return reference_place(run).error("Python was killed", "the host may have run out of memory", Code::Limit);
    if (!fs::exists(folder / "error.json")) {
        return reference_place(run).error(
            result.signal != 0
                ? fmt::format("Python was ended by signal {}", result.signal)
                : fmt::format("Python exited with code {} before the script returned", result.exit_code));
    }
    const auto report = nlohmann::json::parse(read_file(folder / "error.json"));
    return {report.at("limit") ? Code::Limit : Code::InvalidInput,
            report.at("message"),
            {{run.reference, report.at("line")}},
            report.at("hint")};
}

/// The file holds a stamp and a path for each, all ended by zeros. An empty stamp says that nothing was there.
void note_script_inputs(const fs::path& file) {
    if (!fs::exists(file)) return;
    const std::vector<std::string> fields = split(read_own_file(file), '\0');
    for (std::size_t i = 0; i + 2 < fields.size(); i += 2) note_input({fields[i + 1], Aspect::Contents, fields[i]});
}

}  // namespace

ReferenceResults::ReferenceResults(const RunSpec& run, fs::path folder) : run_(run), folder_(std::move(folder)) {
    write_reference_request(run, folder_);
    const ProcessResult result = run_with_numpy(run, folder_);
    note_script_inputs(folder_ / "inputs");
    // What the script prints is for whoever debugs it, and no result of the run.
    std::fputs((result.output + result.errors).c_str(), stderr);
    if (!result.ok() || !fs::exists(folder_ / "done")) throw reference_failure(run, folder_, result);
}

std::optional<Expectation> ReferenceResults::expectation(const TensorSpec& output) const {
    const fs::path path = folder_ / file_name_for(output, "output");
    if (!fs::exists(path)) return std::nullopt;
    const std::string script = run_.reference.filename();
    const DataFile file{path, fmt::format("the {} that {} returned", output.name, script), reference_place(run_)};
    return Expectation{open_data_file(file, output, DataUse::Computed), script, output.source.where};
}

}  // namespace ascsim
