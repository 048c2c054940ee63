#include "sim/init/operator_guesser.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "sim/base/log.h"
#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/config/yaml.h"
#include "sim/driver/simulate.h"
#include "sim/host/operator/inference/completed_run.h"
#include "sim/host/operator/operator_project.h"
#include "sim/host/platform.h"
#include "sim/host/source_text.h"
#include "sim/init/launch_trial.h"
#include "sim/init/operator_draft.h"
#include "sim/init/search/call_search.h"
#include "sim/init/search/contents.h"
#include "sim/init/search/first_calls.h"
#include "sim/init/search/repaired_calls.h"
#include "sim/init/search/smaller_calls.h"
#include "sim/init/search/undeclared_attributes.h"
#include "sim/init/work_limit.h"
#include "sim/shipped/shipped_cases.h"

namespace ascsim {
namespace {

constexpr int kMostChanges = 4000;
/// Only for a loop that makes no call, since WorkLimit stops any other.
constexpr double kSecondsForTrial = 100;
/// Of calls from the project's cases, and of all calls.
constexpr std::size_t kMostShippedTrials = 6;
constexpr std::size_t kMostTrials = 12;

RunSpec settings_of(const GuessRequest& request, const std::string& entry, const std::optional<std::string>& chip) {
    const Location where{request.kernel};
    Value document{.kind = Value::Kind::Map, .where = where};
    const auto set = [&](const std::string& key, const std::string& text) {
        set_at_path(
            document,
            {.kind = Value::Kind::Scalar, .name = key, .text = escape_dollars(text), .where = where, .quoted = true});
    };
    set("kernel", std::filesystem::absolute(request.kernel));
    if (!entry.empty()) set("entry", entry);
    if (std::error_code ignored; chip)
        set("chip",
            std::filesystem::is_regular_file(*chip, ignored) ? std::filesystem::absolute(*chip).string() : *chip);
    for (const Define& define : request.defines) set("defines." + define.name, define.value);
    return RunRequest{request.kernel, request.overrides, request.include_dirs, {}, document}.load();
}

/// About the first output that differs.
std::string shape_difference(const GuessedCall& stated, const GuessedCall& call, const OperatorOutline& op) {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (!stated.arguments[i].shipped || call.arguments[i].source != ShapeSource::Inferred) continue;
        const std::vector<GuessedTensor>& wanted = stated.arguments[i].tensors;
        const std::vector<GuessedTensor>& inferred = call.arguments[i].tensors;
        for (std::size_t member = 0; member < std::min(wanted.size(), inferred.size()); ++member) {
            if (same_layout(wanted[member].shape, inferred[member].shape)) continue;
            return fmt::format("the case gives {}{} the shape {}, but the operator infers {}", op.tensors[i].name,
                               op.tensors[i].list ? fmt::format("[{}]", member) : "", yaml_list(wanted[member].shape),
                               yaml_list(inferred[member].shape));
        }
    }
    return {};
}

}  // namespace

class OperatorGuesser::Work {
public:
    explicit Work(const GuessRequest& request) {
        OperatorOutline outline = open(settings_of(request, request.entry, request.chip));
        std::string entry = request.entry;
        std::optional<std::string> chip = request.chip;
        if (outline.project_types.size() > 1) {
            entry = outline.type;
            for (const std::string& type : outline.project_types) {
                if (same_operator_name(type, request.file_stem)) entry = type;
            }
            settings_.push_back({"entry", entry, "one of " + join(outline.project_types)});
        } else if (!entry.empty()) {
            settings_.push_back({"entry", yaml_scalar(entry)});
        }
        const auto declares = [&](const std::string& soc) { return std::ranges::count(outline.socs, soc) != 0; };
        if (base_.document.given("chip") == nullptr && !declares(soc_of(chip_)) && declares("ascend310b")) {
            chip = "310B1";
            settings_.push_back({"chip", *chip, "`ascsim chips` lists them"});
        }
        if (entry != request.entry || chip != request.chip) outline = open(settings_of(request, entry, chip));
        const bool declares_attributes = !outline.attributes.empty();
        if (!declares_attributes) outline.attributes = undeclared_attributes(base_.kernel, outline.type);
        ProjectHints hints = read_hints(base_.kernel, outline);
        hints.attributes_by_position = !declares_attributes;
        space_.emplace(outline, std::move(hints));
    }

    const OperatorOutline& outline() const { return space_->outline(); }
    const ChipSpec& chip() const { return chip_; }

    CaseRun run_for(const ShippedCase& shipped) {
        constexpr int kChangesForCase = 600;
        const GuessedCall stated = call_of_case(*space_, shipped);
        SearchRequest request{{stated},
                              stated.exact && !lacks_integers(*space_, stated) ? 0 : kChangesForCase,
                              [&](const GuessedCall& call) { return follows_case(*space_, call, shipped); }};
        if (std::ranges::none_of(stated.arguments, &GuessedArgument::shipped)) {
            request.first = plain_calls(*space_, shipped);
            std::erase_if(request.first, std::not_fn(request.allows));
            request.first.push_back(stated);
        }
        const SearchResult found = search(std::move(request));
        const GuessedCall& call = found.accepted.empty() ? stated : found.accepted.front();
        const bool guessed = !call.exact || lacks_integers(*space_, call);
        // Only a case for the kernel itself says which of several outputs the kernel must fill.
        const bool may_have_spares = shipped.level != CaseLevel::Kernel &&
                                     std::ranges::count(outline().tensors, true, &TensorOutline::output) > 1;
        CaseRun run = run_of(call, guessed || may_have_spares);
        run.guessed = guessed;
        if (found.accepted.empty()) run.refusal = found.closest->refusal;
        run.shape_difference = shape_difference(stated, call, outline());
        return run;
    }

    CaseRun best_run() {
        const ShippedCases cases = shipped_cases(base_.kernel, outline(), chip_);
        CaseRun run = best_run_of(cases);
        std::ranges::move(notes_on_damage(cases, base_.kernel), std::back_inserter(run.notes));
        return run;
    }

private:
    CaseRun best_run_of(const ShippedCases& cases) {
        std::vector<GuessedCall> first = calls_of_cases(*space_, cases);
        const SearchResult shipped = search({first});
        try_launches(shipped.accepted, kMostShippedTrials);
        if (const LaunchTrial* failed = failed_kernel_case(cases)) {
            CaseRun run = run_of(failed->call, false);
            run.notes = notes_on_choice(*failed, trials_, {}, outline(), base_.kernel);
            return run;
        }
        std::optional<HostVerdict> closest;
        if (!is_settled()) {
            // A case that the host code refuses may lack little.
            first.resize(shipped.accepted.empty() ? std::min<std::size_t>(first.size(), 8) : 0);
            std::ranges::move(plain_calls(*space_), std::back_inserter(first));
            SearchResult plain = search({first, trials_.empty() ? kMostChanges : kMostChanges / 4});
            try_launches(plain.accepted, kMostTrials);
            closest = std::move(plain.closest);
        }
        if (trials_.empty()) {
            CaseRun run = run_of(closest->call, true);
            run.refusal = closest->refusal;
            run.notes.push_back("ascsim found no call that the operator accepts. This guess passed the most checks: " +
                                split(run.refusal->message, '\n').front());
            return run;
        }
        const LaunchTrial& best = *std::ranges::min_element(trials_, {}, &LaunchTrial::badness);
        CaseRun run = run_of(best.call, true);
        run.notes = notes_on_choice(best, trials_, shipped.closest, outline(), base_.kernel);
        return run;
    }

    OperatorOutline open(RunSpec base) {
        base_ = std::move(base);
        chip_ = load_chip(base_);
        host_.emplace(base_, chip_);
        return host_->outline();
    }

    SearchResult search(SearchRequest request) {
        for (;;) {
            if (request.first.empty()) return {};
            request.unavailable = unavailable_;
            const HostReply reply = host_->ask([&](const Operator& op) { return search_calls(*space_, op, request); });
            if (reply.wish == HostWish::None) return search_result_of(reply);
            unavailable_.insert(reply.symbol);
        }
    }

    CaseRun run_of(const GuessedCall& call, bool guessed) const {
        CaseRun run{.guessed = guessed, .draft = draft_for_call(*space_, call)};
        run.draft.guessed = guessed;
        Value document = base_.document;
        const Value own = parse_yaml_stream(format_draft(run.draft), base_.kernel).at(0);
        for (const Value& member : own.items) set_at_path(document, member);
        run.run_file = format_yaml(document);
        run.draft.settings.insert(run.draft.settings.begin(), settings_.begin(), settings_.end());
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const TensorOutline& parameter = outline().tensors[i];
            if (!parameter.output) continue;
            for (const GuessedTensor& each : call.arguments[i].tensors)
                run.output_shapes[parameter.name].push_back(each.shape);
        }
        return run;
    }

    /// A case that is written for the kernel is no guess, so no other call may take the place of one that fails.
    const LaunchTrial* failed_kernel_case(const ShippedCases& cases) const {
        for (const LaunchTrial& trial : trials_) {
            const GuessedCall& call = trial.call;
            if (trial.result.status != Status::Failed || !call.exact || lacks_integers(*space_, call)) continue;
            const auto is_its_case = [&](const ShippedCase& each) {
                return each.level == CaseLevel::Kernel && each.where == call.origin;
            };
            const auto is_its_repair = [&](const LaunchTrial& each) {
                return each.call.exact && each.call.origin == call.origin && each.result.status == Status::Ok;
            };
            if (std::ranges::any_of(cases.cases, is_its_case) && std::ranges::none_of(trials_, is_its_repair))
                return &trial;
        }
        return nullptr;
    }

    /// A kernel that does not build for two calls is unlikely to for a third.
    /// Nor is one likely to run that has failed at the same line for many.
    bool is_settled() const {
        constexpr int kMostAlike = 8;
        const auto is_like_last = [&](const LaunchTrial& each) {
            return each.first_place() == trials_.back().first_place();
        };
        if (std::ranges::count_if(trials_, is_like_last) >= kMostAlike &&
            trials_.back().first_place().file != base_.kernel)
            return true;
        return (!trials_.empty() && trials_.back().badness() == 0) ||
               std::ranges::count_if(trials_, &LaunchTrial::is_unbuilt) >= 2 ||
               std::ranges::count(trials_, Status::Limit, [](const LaunchTrial& each) { return each.result.status; }) >=
                   3;
    }

    /// A huge call is made smaller in the ways that the host code accepts.
    GuessedCall small_enough(const GuessedCall& call) {
        if (call.elements() <= kHugeCall) return call;
        const std::vector<GuessedCall> smaller = search({.first = {call}, .shrink_to = kLargeCall}).accepted;
        return smaller.empty() ? call : smaller.front();
    }

    void try_launches(const std::vector<GuessedCall>& calls, std::size_t most) {
        constexpr int kMostRepairs = 3;
        for (const GuessedCall& first : calls) {
            if (trials_.size() >= most || is_settled()) return;
            std::deque<GuessedCall> waiting{small_enough(first)};
            for (int repairs = 0;
                 repairs <= kMostRepairs && !waiting.empty() && trials_.size() < most && !is_settled();) {
                const GuessedCall call = std::move(waiting.front());
                waiting.pop_front();
                if (!try_launch(call) || is_settled()) continue;
                ++repairs;
                if (trials_.back().is_unbuilt()) continue;
                const std::vector<GuessedCall> repaired =
                    search({repaired_calls(*space_, call, trials_.back().result.diagnostics)}).accepted;
                waiting.insert(waiting.begin(), repaired.begin(), repaired.end());
            }
        }
    }

    /// False if it has been tried.
    bool try_launch(const GuessedCall& call) {
        const std::string text = run_of(call, false).run_file;
        if (!tried_.insert(text).second) return false;
        log_debug("trying\n" + text);
        const RunRequest request{.file = base_.kernel / "run.yaml",
                                 .document = parse_yaml_stream(text, base_.kernel).at(0)};
        WorkLimit limit;
        const RunOptions options{
            .trace = false, .quiet = true, .timeout_seconds = kSecondsForTrial, .listener = &limit};
        trials_.push_back({call, simulate(request, options)});
        log_info(fmt::format("a launch of {} gave: {}", origin_of(call, base_.kernel), trials_.back().outcome()));
        return true;
    }

    RunSpec base_;
    ChipSpec chip_;
    std::optional<OperatorHost> host_;
    std::optional<CallSpace> space_;
    /// Those that the guesser has chosen, and the entry.
    std::vector<DraftValue> settings_;
    std::set<std::string> unavailable_;
    std::set<std::string> tried_;
    std::vector<LaunchTrial> trials_;
};

OperatorGuesser::OperatorGuesser(const GuessRequest& request) : work_(std::make_unique<Work>(request)) {}
OperatorGuesser::~OperatorGuesser() = default;

const OperatorOutline& OperatorGuesser::outline() const { return work_->outline(); }
const ChipSpec& OperatorGuesser::chip() const { return work_->chip(); }
CaseRun OperatorGuesser::run_for(const ShippedCase& shipped) { return work_->run_for(shipped); }
CaseRun OperatorGuesser::best_run() { return work_->best_run(); }

}  // namespace ascsim
