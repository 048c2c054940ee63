#include "sim/suite/test_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.h"
#include "sim/explore/xml.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/path_names.h"

namespace ascsim {
namespace {

struct VerdictWords {
    const char* word;
    Colour colour;
};

/// In the order of CaseVerdict.
constexpr std::array<VerdictWords, 7> kVerdictWords{{{"planned", Colour::Dim},
                                                     {"passed", Colour::Green},
                                                     {"unchecked", Colour::Yellow},
                                                     {"failed", Colour::Red},
                                                     {"inconclusive", Colour::Yellow},
                                                     {"skipped", Colour::Dim},
                                                     {"error", Colour::Red}}};

std::string remark_on(const CaseResult& each) {
    if (each.verdict == CaseVerdict::Inconclusive) return fmt::format("{}; but {}", each.reason, each.doubt);
    if (each.diagnostics.empty() || each.status != Status::Ok) return each.reason;
    std::set<std::string> codes;
    for (const Diagnostic& warning : each.diagnostics) codes.emplace(name_of(warning.code));
    return each.reason + (each.reason.empty() ? "" : "; ") + "warnings: " + join({codes.begin(), codes.end()});
}

/// Skipped cases whose reasons differ only in numbers share a row.
std::string project_table(const ProjectResult& project, const Style& style) {
    std::vector<std::vector<std::string>> rows;
    std::map<std::string, std::pair<std::size_t, int>> skipped;
    for (const CaseResult& each : project.cases) {
        if (each.verdict == CaseVerdict::Skipped) {
            std::string kind = each.reason;
            std::erase_if(kind, [](char c) { return (c >= '0' && c <= '9') || c == ',' || c == ' '; });
            if (skipped.try_emplace(kind, rows.size(), 0).first->second.second++ != 0) continue;
        }
        const VerdictWords& words = kVerdictWords[index_of(each.verdict)];
        rows.push_back(
            {style.paint(words.colour, words.word), printable(each.name), each.input, printable(remark_on(each))});
    }
    for (const auto& [kind, row] : skipped) {
        if (row.second > 1) rows[row.first][2] = fmt::format("and {} more", row.second - 1);
    }
    std::string text = style.paint(Colour::Bold, printable(project.name)) + "\n" + table(rows, "llll");
    for (const std::string& note : project.notes) text += fmt::format("  {}\n", printable(note));
    return text;
}

std::string junit_test_case(const ProjectResult& project, const CaseResult& each) {
    std::string body;
    if (each.status != Status::Ok) {
        std::string details;
        for (const Diagnostic& diagnostic : each.diagnostics) details += diagnostic_text(diagnostic, {});
        const auto error = std::ranges::find(each.diagnostics, Severity::Error, &Diagnostic::severity);
        body = fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                           each.status == Status::Failed ? "failure" : "error",
                           error != each.diagnostics.end() ? name_of(error->code) : name_of(each.status),
                           xml_text(remark_on(each)), xml_text(details));
    } else if (each.verdict == CaseVerdict::Skipped || each.verdict == CaseVerdict::Inconclusive) {
        body = fmt::format("      <skipped message=\"{}\"/>\n", xml_text(remark_on(each)));
    }
    std::vector<std::string> lines{kVerdictWords[index_of(each.verdict)].word, each.input, remark_on(each),
                                   short_path(each.run_file)};
    std::erase(lines, "");
    const std::string place =
        each.where.file.empty()
            ? ""
            : fmt::format(R"( file="{}" line="{}")", xml_text(short_path(each.where.file)), each.where.line);
    return fmt::format(
        "    <testcase classname=\"{}\" name=\"{}\"{}>\n{}      <system-out>{}</system-out>\n    </testcase>\n",
        xml_text(project.name), xml_text(each.name.empty() ? "project" : each.name), place, body,
        xml_text(join(lines, "\n")));
}

struct JunitCounts {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;

    void add(const CaseResult& each) {
        ++tests;
        if (each.status != Status::Ok) {
            ++(each.status == Status::Failed ? failures : errors);
        } else if (each.verdict == CaseVerdict::Skipped || each.verdict == CaseVerdict::Inconclusive) {
            ++skipped;
        }
    }
    std::string text() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests, failures, errors, skipped);
    }
};

}  // namespace

std::string test_tables(const TestResults& results, const Style& style) {
    std::string text;
    for (const ProjectResult& project : results.projects) text += project_table(project, style) + "\n";
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < kVerdictWords.size(); ++i) {
        const auto verdict = static_cast<CaseVerdict>(i);
        const auto count = static_cast<std::int64_t>(results.count(verdict));
        if (count == 0) continue;
        parts.push_back(verdict == CaseVerdict::Error ? counted(count, "error")
                                                      : fmt::format("{} {}", grouped(count), kVerdictWords[i].word));
    }
    text += fmt::format("{}: {}\n", counted(std::ssize(results.projects), "project"),
                        parts.empty() ? "no cases" : join(parts));
    if (results.for_other_chips != 0) {
        text += fmt::format("Skipped: {} not declared for this chip.\n",
                            counted(static_cast<std::int64_t>(results.for_other_chips), "project"));
    }
    return text;
}

std::string test_failures(const TestResults& results, const std::string& program, const Style& style) {
    std::string text;
    for (const ProjectResult& project : results.projects) {
        std::set<std::string> said;
        for (const CaseResult& each : project.cases) {
            std::string news;
            for (const Diagnostic& diagnostic :
                 each.status != Status::Ok ? each.diagnostics : std::vector<Diagnostic>{}) {
                // A mismatch lies in its case's own run file.
                const bool placed = !diagnostic.locations.empty() && diagnostic.code != Code::Mismatch;
                const std::string place = placed ? stable_place(diagnostic.locations[0]) : "";
                if (said.insert(place + std::string(name_of(diagnostic.code))).second)
                    news += diagnostic_text(diagnostic, style);
            }
            if (news.empty()) continue;
            text += fmt::format(
                "{}\n{}",
                style.paint(Colour::Bold, printable(project.name + (each.name.empty() ? "" : ", " + each.name))), news);
            if (!each.run_file.empty())
                text += printable(fmt::format("To run it again: {} run {}\n", shell_word(program),
                                              shell_word(short_path(each.run_file))));
            text += "\n";
        }
    }
    return text;
}

std::string test_junit(const TestResults& results) {
    JunitCounts all;
    std::string suites;
    for (const ProjectResult& project : results.projects) {
        JunitCounts own;
        std::string cases;
        for (const CaseResult& each : project.cases) {
            all.add(each);
            own.add(each);
            cases += junit_test_case(project, each);
        }
        if (!project.notes.empty())
            cases += fmt::format("    <system-out>{}</system-out>\n", xml_text(join(project.notes, "\n")));
        suites +=
            fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml_text(project.name), own.text(), cases);
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ascsim test\" {}>\n{}</testsuites>\n",
        all.text(), suites);
}

}  // namespace ascsim
