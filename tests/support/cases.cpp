// Registers each YAML document under tests/cases as a test that runs build/ascsim. docs/testing.md gives the format.
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "tests/support/catch.h"
#include "tests/support/command.h"
#include "tests/support/modes.h"

namespace ascsim::test {
namespace {

namespace fs = std::filesystem;

struct Case {
    std::string name;
    std::string tags;
    fs::path file;
    YAML::Node document;
    /// Why the file could not be read, if so.
    std::string problem;
    /// One of the key `chips`. Empty if the case has no such key.
    std::string chip;
};

/// A list, or one value that stands for a list of one.
std::vector<std::string> strings_of(const YAML::Node& node) {
    if (!node || node.IsNull()) return {};
    return node.IsSequence() ? node.as<std::vector<std::string>>() : std::vector{node.as<std::string>()};
}

void require_known_keys(const YAML::Node& map, const std::set<std::string>& known) {
    for (const auto& entry : map) {
        if (!known.contains(entry.first.Scalar())) FAIL("unknown key in a case: " << entry.first.Scalar());
    }
}

/// The run file is written to a scratch folder, so the paths in it must stop being relative.
void anchor_paths(YAML::Node node, const fs::path& folder, bool is_path) {
    static const std::set<std::string> kPathKeys{"kernel", "include_dirs", "host_sources", "reference",
                                                 "chip",   "file",         "expect"};
    if (node.IsMap()) {
        for (auto entry : node) anchor_paths(entry.second, folder, kPathKeys.contains(entry.first.Scalar()));
    } else if (node.IsSequence()) {
        for (const YAML::Node& item : node) anchor_paths(item, folder, is_path);
    } else if (is_path && node.IsScalar() && fs::exists(folder / node.Scalar())) {
        node = (folder / node.Scalar()).lexically_normal().string();
    }
}

std::vector<fs::path> files_under(const fs::path& path) {
    if (!fs::is_directory(path)) return {path};
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// `file:line` for each line that carries the comment `// @marker`.
std::set<std::string> marked_lines(const std::string& marker, const std::vector<fs::path>& roots) {
    std::set<std::string> places;
    for (const fs::path& root : roots) {
        for (const fs::path& file : files_under(root)) {
            std::istringstream text(contents_of(file));
            int number = 0;
            for (std::string line; std::getline(text, line);) {
                ++number;
                const std::size_t comment = line.find("//");
                if (comment != std::string::npos &&
                    (line + " ").find(" @" + marker + " ", comment) != std::string::npos) {
                    places.insert(file.filename().string() + ":" + std::to_string(number));
                }
            }
        }
    }
    return places;
}

/// Adds a line for each message to the file that ASCSIM_TEST_LOG names, from which tools/api-doc tells the broken
/// rules.
void log_diagnostics(const nlohmann::json& summary) {
    const char* path = std::getenv("ASCSIM_TEST_LOG");
    if (path == nullptr) return;
    std::ofstream log(path, std::ios::app);
    for (const nlohmann::json& diagnostic : summary.at("diagnostics"))
        log << nlohmann::json::array({summary.value("chip", nlohmann::json()), diagnostic.at("message")}).dump() + "\n"
            << std::flush;
}

class CaseRun {
public:
    explicit CaseRun(const Case& what) : case_(what), test_(what.document["test"]), folder_(what.file.parent_path()) {}

    void check() {
        require_known_keys(test_, {"name", "options", "status", "diagnostics", "prints", "complains", "summary", "near",
                                   "program", "arguments", "chips"});
        test_["program"] ? prepare_program() : prepare_kernel();
        const Finished run = run_with({"-o", scratch_ / "out"});
        INFO(case_.file.string() << ":" << case_.document.Mark().line + 1 << "\n" << run.out << run.err);
        const std::map<std::string, int> exit_codes{
            {"ok", 0}, {"failed", 1}, {"invalid", 2}, {"unsupported", 3}, {"limit", 4}};
        const auto status = test_["status"].as<std::string>("ok");
        REQUIRE(run.exit_code == exit_codes.at(status));
        const nlohmann::json summary = run.summary();
        CHECK(summary.at("status").get<std::string>() == status);
        check_diagnostics(summary.at("diagnostics"));
        log_diagnostics(summary);
        for (const std::string& part : strings_of(test_["prints"])) CHECK_THAT(run.out, ContainsSubstring(part));
        for (const std::string& part : strings_of(test_["complains"])) CHECK_THAT(run.err, ContainsSubstring(part));
        for (const auto& field : test_["summary"]) {
            const nlohmann::json& value = summary.at(nlohmann::json::json_pointer(field.first.Scalar()));
            CHECK((value.is_string() ? value.get<std::string>() : value.dump()) == field.second.Scalar());
        }
        for (const auto& field : test_["near"]) {
            const auto measured = field.second.as<double>();
            CHECK(summary.at(nlohmann::json::json_pointer(field.first.Scalar())).get<double>() ==
                  Approx(measured).margin(0.15 * measured));
        }
        check_every_mode(run, [this](const std::vector<std::string>& options) { return run_with(options); });
    }

private:
    Finished run_with(const std::vector<std::string>& options) const {
        std::vector<std::string> words{"run"};
        const std::vector<std::string> own = strings_of(test_["options"]);
        for (const auto* part : {&options, &inputs_, &own}) words.insert(words.end(), part->begin(), part->end());
        if (!case_.chip.empty()) words.insert(words.end(), {"--chip", case_.chip});
        if (!test_["program"]) return run_ascsim(words, folder_);
        words.emplace_back("--");
        for (const std::string& argument : strings_of(test_["arguments"])) words.push_back(argument);
        return run_ascsim(words, scratch_.path());
    }

    void prepare_kernel() {
        YAML::Node run_file = YAML::Clone(case_.document);
        run_file.remove("test");
        anchor_paths(run_file, folder_, false);
        sources_ = {folder_ / run_file["kernel"].as<std::string>("")};
        if (test_["status"].as<std::string>("") != "invalid") inputs_ = options_saving_outputs(run_file);
        inputs_.push_back(scratch_.write("run.yaml", YAML::Dump(run_file) + "\n"));
    }

    void prepare_program() {
        for (const std::string& source : strings_of(test_["program"])) {
            sources_.push_back((folder_ / source).lexically_normal());
        }
        inputs_.assign(sources_.begin(), sources_.end());
    }

    bool is_at(const nlohmann::json& diagnostic, const std::string& marker) const {
        std::set<std::string> places = marked_lines(marker, sources_);
        if (places.empty()) places = marked_lines(marker, {folder_});
        if (places.empty()) FAIL("no line is marked // @" << marker);
        const nlohmann::json& locations = diagnostic.at("locations");
        return std::any_of(locations.begin(), locations.end(), [&](const nlohmann::json& location) {
            const fs::path file = location.at("file").get<std::string>();
            return places.contains(file.filename().string() + ":" + location.at("line").dump());
        });
    }

    bool fits(const nlohmann::json& diagnostic, const YAML::Node& wanted) const {
        const auto has_parts = [&](const char* field, const char* key) {
            return std::ranges::all_of(strings_of(wanted[key]), [&](const std::string& part) {
                return diagnostic.value(field, "").find(part) != std::string::npos;
            });
        };
        return diagnostic.value("code", "") == wanted["code"].as<std::string>() && has_parts("severity", "severity") &&
               has_parts("message", "says") && has_parts("hint", "hint") &&
               std::ranges::all_of(strings_of(wanted["at"]),
                                   [&](const std::string& marker) { return is_at(diagnostic, marker); });
    }

    void check_diagnostics(nlohmann::json unexplained) const {
        for (const YAML::Node& wanted : test_["diagnostics"]) {
            require_known_keys(wanted, {"code", "at", "says", "severity", "hint", "chips"});
            const std::vector<std::string> chips = strings_of(wanted["chips"]);
            if (!chips.empty() && std::ranges::find(chips, case_.chip) == chips.end()) continue;
            const auto found = std::find_if(unexplained.begin(), unexplained.end(),
                                            [&](const nlohmann::json& each) { return fits(each, wanted); });
            if (found == unexplained.end()) {
                FAIL_CHECK("missing diagnostic: " << YAML::Dump(wanted));
            } else {
                unexplained.erase(found);
            }
        }
        CHECK(unexplained.dump() == "[]");
    }

    const Case& case_;
    const YAML::Node test_;
    fs::path folder_;
    std::vector<fs::path> sources_;
    /// The run file with its options, or the program's sources.
    std::vector<std::string> inputs_;
    Scratch scratch_;
};

/// Other YAML files, such as chip files, may lie among the cases.
bool holds_cases(const fs::path& file) {
    return file.extension() == ".yaml" && ("\n" + contents_of(file)).find("\ntest:") != std::string::npos;
}

std::vector<Case> cases_in(const fs::path& file, const fs::path& root) {
    const fs::path relative = file.lexically_relative(root).replace_extension();
    const std::string tags = "[case][" + relative.begin()->string() + "][" + relative.string() + "]";
    std::vector<Case> cases;
    try {
        for (const YAML::Node& document : YAML::LoadAllFromFile(file)) {
            if (document.IsNull()) continue;
            const std::string name = relative.string() + ": " + document["test"]["name"].as<std::string>();
            const std::vector<std::string> chips = strings_of(document["test"]["chips"]);
            if (chips.empty()) cases.push_back({name, tags, file, document});
            for (const std::string& chip : chips)
                cases.push_back({std::string(name).append(", on ").append(chip), tags, file, document, "", chip});
        }
    } catch (const YAML::Exception& error) {
        return {{relative.string() + ": is a list of cases", tags, file, {}, error.what()}};
    }
    return cases;
}

class CaseInvoker : public Catch::ITestInvoker {
public:
    explicit CaseInvoker(const Case& what) : case_(what) {}

    void invoke() const override {
        if (!case_.problem.empty()) FAIL(case_.file.string() << ": " << case_.problem);
        CaseRun(case_).check();
    }

private:
    Case case_;
};

bool register_cases() {
    const fs::path root = source_folder() / "tests/cases";
    // ctest starts this program for each test, and names it so that the other files need not be parsed.
    const char* const only = std::getenv("ASCSIM_ONLY_TEST");
    for (const fs::path& file : files_under(root)) {
        const std::string prefix = file.lexically_relative(root).replace_extension();
        if (!holds_cases(file) || (only != nullptr && !std::string_view(only).starts_with(prefix))) continue;
        for (const Case& each : cases_in(file, root)) {
#if ASCSIM_CATCH_MAJOR >= 3
            // Catch2 3 keeps only references to the tags.
            static std::set<std::string> tags;
            const Catch::AutoReg registration(Catch::Detail::make_unique<CaseInvoker>(each), CATCH_INTERNAL_LINEINFO,
                                              "", {each.name, *tags.insert(each.tags).first});
#else
            const Catch::AutoReg registration(new CaseInvoker(each), CATCH_INTERNAL_LINEINFO, "",
                                              {each.name, each.tags});
#endif
        }
    }
    return true;
}

[[maybe_unused]] const bool kCasesAreRegistered = register_cases();

}  // namespace
}  // namespace ascsim::test
