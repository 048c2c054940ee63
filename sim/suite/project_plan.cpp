#include "sim/suite/project_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/data/npy.h"
#include "sim/init/operator_guesser.h"
#include "sim/report/folder/owned_folder.h"
#include "sim/report/path_names.h"
#include "sim/report/style.h"
#include "sim/shipped/shipped_cases.h"
#include "sim/shipped/stated_case.h"
#include "sim/suite/case_order.h"
#include "sim/suite/expected_values.h"

namespace ascsim {
namespace {

/// The host code is asked about this many cases for each that is wanted.
constexpr std::size_t kTriesForEachCase = 8;
constexpr std::size_t kLongestStem = 120;

std::string doubt_about(const ShippedCase& shipped, bool guessed) {
    if (shipped.where.file.empty()) return "its shapes and values are guesses";
    if (shipped.level == CaseLevel::Host) return "it comes from a unit test, which never ran the kernel";
    if (!shipped.interface_work.empty()) return shipped.interface_work;
    return guessed ? "ascsim guessed the values that the case does not specify" : "";
}

/// Its first line, without a sentence that only leads to the table below it.
std::string refusal_text(const Diagnostic& refusal) {
    const std::string line = split(refusal.message, '\n').front();
    return with_stable_names(line.ends_with(':') ? line.substr(0, line.rfind(". ")) : line);
}

std::vector<std::string> quantised_outputs(const RunSpec& run) {
    const std::vector<const TensorSpec*> tensors = run.all_tensors();
    std::vector<std::string> names;
    if (std::ranges::none_of(tensors, [](const TensorSpec* each) { return !each->output && is_real(each->dtype); }))
        return names;
    for (const TensorSpec* each : tensors) {
        if (each->output && (each->dtype == DType::Int8 || each->dtype == DType::Int4)) names.push_back(each->name);
    }
    return names;
}

/// Of a list, its first member.
bool tensor_has_key(const Value& document, const std::string& name, std::string_view key) {
    const Value* tensor = document.at("tensors").given(name);
    if (tensor != nullptr && tensor->is_list()) tensor = tensor->items.empty() ? nullptr : tensor->items.data();
    return tensor != nullptr && tensor->given(key) != nullptr;
}

/// Writes out the shapes that the operator infers, since the reference's results must be paired with them.
Value with_all_shapes(const CaseRun& run, const std::filesystem::path& file) {
    Value document = parse_yaml_stream(run.run_file, file).at(0);
    for (const auto& [name, shapes] : run.output_shapes) {
        Value* tensors = document.find("tensors");
        Value* argument = tensors != nullptr ? tensors->find(name) : nullptr;
        for (std::size_t i = 0; argument != nullptr && i < shapes.size(); ++i) {
            Value& tensor = argument->is_list() ? argument->items.at(i) : *argument;
            if (tensor.given("shape") != nullptr || tensor.given("same_as") != nullptr) continue;
            Value shape = list_value({});
            for (const std::int64_t extent : shapes[i]) shape.items.push_back(number_value(extent));
            shape.name = "shape";
            set_at_path(tensor, shape);
        }
    }
    return document;
}

std::vector<std::string> guessed_outputs(const ShippedCase& shipped, const CaseRun& run, const OperatorOutline& op) {
    const Value document = parse_yaml_stream(run.run_file, shipped.where.file).at(0);
    std::vector<std::string> names;
    for (const TensorOutline& each : op.tensors) {
        const ShippedArgument* stated = shipped.find(each.name);
        const bool has_shape = stated != nullptr && !stated->tensors.empty() && stated->tensors[0].shape;
        if (!each.input && !has_shape && tensor_has_key(document, each.name, "shape")) names.push_back(each.name);
    }
    return names;
}

/// A reference that gives so many values confirms a guessed shape.
void doubt_guessed_outputs(PlannedCase& planned) {
    for (const std::string& name : planned.guessed_outputs) {
        if (planned.result.doubt.empty() && !tensor_has_key(planned.run.document, name, "expect"))
            planned.result.doubt = "ascsim guessed the shape of " + name;
    }
}

void fail_for_shape(CaseResult& result) {
    result.verdict = CaseVerdict::Failed;
    result.status = Status::Failed;
    result.reason = result.shape_difference;
    result.diagnostics = {
        {Code::Mismatch, result.reason, "correct the test case or the shape inference", {result.where}}};
    result.run_file.clear();
}

class ProjectPlanner {
public:
    ProjectPlanner(const FoundProject& project, const TestRequest& request)
        : project_(project), request_(request), folder_(project.out, "test") {
        folder_.remove(folder_.listed());
    }

    ProjectResult plan(const Shard& shard) {
        GuessRequest settings = request_.settings;
        settings.kernel = project_.folder;
        std::vector<std::string> types;
        {
            OperatorGuesser first(settings);
            types = first.outline().project_types;
            if (!settings.entry.empty()) types.clear();
            std::erase(types, first.outline().type);
            prefix_ = types.empty() ? "" : first.outline().type + ".";
            plan_operator(first, shard);
        }
        for (const std::string& type : types) {
            settings.entry = type;
            prefix_ = type + ".";
            OperatorGuesser guesser(settings);
            plan_operator(guesser, shard);
        }
        std::vector<std::string> files;
        for (const auto& each : std::filesystem::directory_iterator(folder_.staging()))
            files.push_back(each.path().filename());
        folder_.publish(files);
        return result_;
    }

private:
    void plan_operator(OperatorGuesser& guesser, const Shard& shard) {
        const ShippedCases shipped = shipped_cases(project_.folder, guesser.outline(), guesser.chip());
        std::vector<PlannedCase> chosen = choose(shipped, guesser);
        if (chosen.empty() && request_.filter.empty()) add_guess(guesser, chosen);
        std::ranges::stable_sort(chosen, {}, [](const PlannedCase& each) { return elements_of(each.shipped); });
        std::vector<PlannedCase> ours;
        for (PlannedCase& each : chosen) {
            if (shard.has(planned_++)) ours.push_back(std::move(each));
        }
        add_expected_values(ours, guesser.outline(), guesser.chip(), folder_.staging(),
                            request_.options.timeout_seconds);
        for (PlannedCase& each : ours) {
            doubt_guessed_outputs(each);
            if (each.disputes_inference) fail_for_shape(each.result);
            if (each.result.verdict == CaseVerdict::Planned) write_run_file(each);
            result_.cases.push_back(each.result);
        }
        for (const UnusableCase& each : shipped.unusable) {
            const std::string name = each.name.empty() ? stable_name(each.where.file) : each.name;
            if (each.damaged || name.find(request_.filter) != std::string::npos) left_out(name, each);
        }
        // Every shard has come across them, and the first reports them.
        if (shard.number == 1) std::ranges::move(left_out_, std::back_inserter(result_.cases));
        left_out_.clear();
    }

    void left_out(const std::string& name, const UnusableCase& why) {
        CaseResult& result =
            left_out_.emplace_back(CaseResult{prefix_ + name, why.where, CaseVerdict::Skipped, why.reason});
        if (!why.damaged) return;
        result.verdict = CaseVerdict::Error;
        result.status = Status::Invalid;
        result.diagnostics = {{Code::InvalidInput, why.reason, {}, {why.where}}};
    }

    std::vector<PlannedCase> choose(const ShippedCases& shipped, OperatorGuesser& guesser) {
        std::vector<const ShippedCase*> candidates;
        std::size_t too_large = 0;
        for (const ShippedCase& each : shipped.cases) {
            if (each.level == CaseLevel::Types || each.name.find(request_.filter) == std::string::npos) continue;
            if (request_.max_elements != 0 && elements_of(each) > request_.max_elements) {
                ++too_large;
            } else {
                candidates.push_back(&each);
            }
        }
        std::vector<PlannedCase> chosen;
        std::size_t tried = 0;
        for (const ShippedCase* each : in_testing_order(candidates)) {
            const std::size_t most = request_.max_cases;
            if (most != 0 && (chosen.size() == most || tried == most * kTriesForEachCase)) break;
            ++tried;
            try_case(*each, guesser, chosen);
        }
        std::vector<std::string> parts;
        const auto count = [&](std::size_t number, const std::string& what) {
            if (number != 0) parts.push_back(fmt::format("{} {}", grouped(static_cast<std::int64_t>(number)), what));
        };
        count(candidates.size() - tried, fmt::format("past --max-cases {}", request_.max_cases));
        count(too_large, fmt::format("over --max-elements {}", request_.max_elements));
        count(shipped.for_other_chips.size(), "for other chips");
        if (!parts.empty()) result_.notes.push_back(fmt::format("Cases left out: {}.", join(parts)));
        return chosen;
    }

    void try_case(const ShippedCase& shipped, OperatorGuesser& guesser, std::vector<PlannedCase>& chosen) {
        try {
            const CaseRun run = guesser.run_for(shipped);
            if (run.refusal) throw Error(*run.refusal);
            // With guessed inputs or attributes, the difference may be ascsim's.
            const bool disputes = !run.shape_difference.empty() && shipped.level == CaseLevel::Kernel && !run.guessed;
            // Unit tests repeat their calls, with other settings of the chip.
            if (!runs_.insert(run.run_file).second && !disputes) return;
            chosen.push_back(planned_case(shipped, run));
            chosen.back().disputes_inference = disputes;
            chosen.back().guessed_outputs = guessed_outputs(shipped, run, guesser.outline());
        } catch (const Error& error) {
            const Diagnostic& refusal = error.diagnostic;
            const std::string text = refusal_text(refusal);
            left_out(shipped.name, {{},
                                    shipped.where,
                                    shipped.level == CaseLevel::Interface
                                        ? "the kernel does not take the interface's arguments unchanged: " + text
                                        : text});
            // The project says that its kernel takes this call.
            if (shipped.level != CaseLevel::Kernel) return;
            left_out_.back().status = status_of(refusal.code);
            left_out_.back().verdict =
                left_out_.back().status == Status::Failed ? CaseVerdict::Failed : CaseVerdict::Error;
            left_out_.back().diagnostics = {refusal};
        }
    }

    void add_guess(OperatorGuesser& guesser, std::vector<PlannedCase>& chosen) {
        const CaseRun run = guesser.best_run();
        const ShippedCase guess{.name = "guess", .reference = golden_reference(project_.folder)};
        result_.notes.emplace_back("No shipped case can run, so this is the call that `ascsim init` finds.");
        if (!run.refusal) return chosen.push_back(planned_case(guess, run));
        left_out(guess.name,
                 {.reason = "the operator accepts none of ascsim's guesses: " + refusal_text(*run.refusal)});
    }

    PlannedCase planned_case(const ShippedCase& shipped, const CaseRun& run) {
        constexpr unsigned char kLastAscii = 0x7f;
        std::string stem = to_utf8((prefix_ + shipped.name).substr(0, kLongestStem));
        std::ranges::replace_if(
            stem, [](unsigned char c) { return c <= kLastAscii && std::isalnum(c) == 0 && c != '.' && c != '-'; }, '_');
        if (stem.empty() || stem[0] == '.') stem.insert(0, "case");
        while (!stems_.insert(to_lower(stem)).second) stem += '_';
        const std::filesystem::path file = folder_.path() / (stem + ".yaml");
        PlannedCase planned{shipped, stem, read_run(with_all_shapes(run, file), file)};
        planned.result = {.name = prefix_ + shipped.name,
                          .where = shipped.where,
                          .reason = "it has no reference",
                          .doubt = doubt_about(shipped, run.guessed),
                          .shape_difference = run.shape_difference,
                          .run_file = file,
                          .quantised = quantised_outputs(planned.run),
                          .has_reference = shipped.reference.kind != ShippedReference::Kind::None};
        if (const auto tensors = planned.run.all_tensors(); !tensors.empty())
            planned.result.input =
                fmt::format("{} {}", run_file_name(tensors[0]->dtype), format_shape(tensors[0]->shape));
        return planned;
    }

    void write_run_file(const PlannedCase& planned) const {
        const Location& where = planned.shipped.where;
        std::string origin =
            where.file.empty() ? "" : fmt::format("# The case at {}:{}\n", printable(where.file), where.line);
        if (std::ranges::count(origin, '\n') > 1) origin.clear();
        write_atomically(folder_.staging() / (planned.stem + ".yaml"), origin + format_yaml(planned.run.document));
    }

    const FoundProject& project_;
    const TestRequest& request_;
    OwnedFolder folder_;
    /// For the cases' names, in a project with several operators.
    std::string prefix_;
    std::set<std::string> stems_;
    std::set<std::string> runs_;
    std::uint64_t planned_ = 0;
    std::vector<CaseResult> left_out_;
    ProjectResult result_;
};

}  // namespace

ProjectResult plan_project(const FoundProject& project, const TestRequest& request, const Shard& shard) {
    return ProjectPlanner(project, request).plan(shard);
}

}  // namespace ascsim
