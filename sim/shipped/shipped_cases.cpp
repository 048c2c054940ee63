#include "sim/shipped/shipped_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/host/source_text.h"
#include "sim/shipped/matching.h"
#include "sim/shipped/project_files.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

using CaseReader = void (*)(const fs::path&, StatedCases&);

/// By a file's path inside the project. Null for a file that holds no cases.
CaseReader reader_for(const fs::path& file) {
    const std::string path = "/" + to_lower(file.generic_string());
    const auto has = [&](std::string_view part) { return path.find(part) != std::string::npos; };
    if (path.starts_with("/op_host/")) return path.ends_with("binary.json") ? read_binary_json : nullptr;
    if (path.ends_with(".json")) return has("/ut/") ? nullptr : read_json_cases;
    if (path.ends_with(".csv")) return has("/st/") || has("ttk") ? read_ttk_csv : nullptr;
    if (!path.ends_with(".cpp") && !path.ends_with(".cc")) return nullptr;
    const std::string name = to_lower(file.stem().string());
    if (path.starts_with("/examples/")) return name.find("aclnn") != std::string::npos ? read_aclnn_example : nullptr;
    const bool of_host = name.find("tiling") != std::string::npos || name.find("infer") != std::string::npos;
    return name.starts_with("test") && of_host && !has("/op_kernel/") && !has("aclnn") ? read_unit_tests : nullptr;
}

bool states_inputs(const ShippedCase& shipped, const OperatorOutline& op) {
    return std::ranges::all_of(op.tensors, [&](const TensorOutline& each) {
        const ShippedArgument* argument = shipped.find(each.name);
        if (argument == nullptr) return !each.input || each.optional;
        return !each.input ||
               std::ranges::all_of(argument->tensors, [](const auto& one) { return one.shape.has_value(); });
    });
}

/// Lower is better.
int rank_of(const ShippedCase& shipped, const OperatorOutline& op) {
    if (shipped.level == CaseLevel::Types) return 6;
    if (!states_inputs(shipped, op)) return 5;
    if (shipped.level == CaseLevel::Host) return 3;
    if (shipped.has_extra_arguments) return 4;
    return shipped.level == CaseLevel::Kernel ? 0 : shipped.interface_work.empty() ? 1 : 2;
}

class CaseCollector {
public:
    CaseCollector(const fs::path& project, const OperatorOutline& op, const ChipSpec& chip)
        : project_(project), op_(op), chip_(chip), golden_(golden_reference(project)) {}

    void read(const fs::path& file) {
        const fs::path inside = file.lexically_relative(project_);
        const CaseReader reader = reader_for(inside);
        const std::vector<std::string> chips = chips_named_in(inside);
        if (reader == nullptr || (reader == read_binary_json && only_other_chips(chips, chip_))) return;
        StatedCases stated;
        try {
            reader(file, stated);
        } catch (const Error& error) {
            const auto& places = error.diagnostic.locations;
            stated.unusable.push_back({{},
                                       {file, places.empty() ? 0 : places[0].line},
                                       error.what(),
                                       error.diagnostic.code == Code::InvalidInput});
        }
        if (reader == read_aclnn_example) drop_preparations(stated.cases);
        for (StatedCase& each : stated.cases) {
            if (each.chips.empty() || only_other_chips(chips, chip_)) each.chips = chips;
            add(each);
        }
        if (!only_other_chips(chips, chip_)) std::ranges::move(stated.unusable, std::back_inserter(found_.unusable));
    }

    ShippedCases finish() {
        for (std::vector<ShippedCase>* cases : {&found_.cases, &found_.for_other_chips}) {
            std::multimap<int, ShippedCase> ranked;
            for (ShippedCase& each : *cases) ranked.emplace(rank_of(each, op_), std::move(each));
            cases->clear();
            for (auto& each : ranked) cases->push_back(std::move(each.second));
        }
        return std::move(found_);
    }

private:
    bool names_other_operator(const StatedCase& stated) const {
        const std::string subject = stated.subject.starts_with("aclnn") ? stated.subject.substr(5) : stated.subject;
        return !same_operator_name(subject, op_.type) && std::ranges::any_of(op_.project_types, [&](const auto& type) {
            return same_operator_name(subject, type);
        });
    }

    /// An example may call other interfaces first, to prepare its data. If none is known as ours, the last one is.
    void drop_preparations(std::vector<StatedCase>& calls) {
        const auto is_ours = [&](const StatedCase& each) {
            return same_operator_name(each.subject, "aclnn" + op_.type) ||
                   !interface_named(each.subject).parameters.empty();
        };
        const bool known = std::ranges::any_of(calls, is_ours);
        const std::string last = calls.empty() ? "" : calls.back().subject;
        std::erase_if(calls, [&](const StatedCase& each) { return known ? !is_ours(each) : each.subject != last; });
    }

    void add(const StatedCase& stated) {
        if (names_other_operator(stated)) return;
        const bool elsewhere = only_other_chips(stated.chips, chip_);
        try {
            ShippedCase matched = stated.level == CaseLevel::Interface
                                      ? match_interface_case(stated, op_, interface_named(stated.subject))
                                      : match_kernel_case(stated, op_);
            // The kernel's own reference needs no guess about what the interface does.
            const bool keeps_own =
                matched.reference.kind == ShippedReference::Kind::ExpectFunction ||
                (matched.reference.kind == ShippedReference::Kind::Atk && matched.interface_work.empty());
            if (!keeps_own && golden_.kind != ShippedReference::Kind::None) matched.reference = golden_;
            for (int copy = 2; !names_.insert(matched.name).second; ++copy)
                matched.name = fmt::format("{}-{}", stated.name, copy);
            (elsewhere ? found_.for_other_chips : found_.cases).push_back(std::move(matched));
        } catch (const Error& error) {
            if (!elsewhere) found_.unusable.push_back({stated.name, stated.where, error.what()});
        }
    }

    const ShippedInterface& interface_named(const std::string& function) {
        if (!interfaces_.contains(function)) interfaces_[function] = read_aclnn_interface(project_, function, op_.type);
        return interfaces_[function];
    }

    const fs::path& project_;
    const OperatorOutline& op_;
    const ChipSpec& chip_;
    ShippedReference golden_;
    std::map<std::string, ShippedInterface> interfaces_;
    std::set<std::string> names_;
    ShippedCases found_;
};

}  // namespace

ShippedReference golden_reference(const fs::path& project) {
    for (const fs::path& file : project_files(project / "tests")) {
        if (file.filename() == "golden.py" && file.parent_path().filename() == "assets")
            return {ShippedReference::Kind::Golden, file};
    }
    return {};
}

ShippedCases shipped_cases(const fs::path& project, const OperatorOutline& outline, const ChipSpec& chip) {
    CaseCollector collector(project, outline, chip);
    for (const char* folder : {"examples", "tests", "test", "testcases", "st", "op_host/config"}) {
        for (const fs::path& file : project_files(project / folder)) collector.read(file);
    }
    return collector.finish();
}

}  // namespace ascsim
