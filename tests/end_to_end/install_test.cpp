// What cmake --install gives, and that the man page, the completion and the docs keep up with the commands.
#include <algorithm>
#include <cctype>

#include "sim/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

/// What the completion offers for the last of the words, sorted.
std::vector<std::string> completions(const std::vector<std::string>& words,
                                     const std::filesystem::path& folder = source_folder()) {
    const std::string script = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _ascsim "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\n' "${COMPREPLY[@]}")";
    std::vector<std::string> command{"bash", "-c", script, source_folder() / "sim/cli/completion.bash",
                                     ascsim_program()};
    command.insert(command.end(), words.begin(), words.end());
    std::vector<std::string> offered = split(run_command(command, folder).out, '\n');
    std::erase(offered, "");
    std::ranges::sort(offered);
    return offered;
}

/// Looks for the paths of what lies in the folder: a checkout at /ascsim alone would be found in every #include.
bool names_folder(const std::string& bytes, const std::filesystem::path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string path = entry.path();
        for (std::size_t at = bytes.find(path); at != std::string::npos; at = bytes.find(path, at + 1)) {
            if (at == 0 || std::isalnum(static_cast<unsigned char>(bytes[at - 1])) == 0) return true;
        }
    }
    return false;
}

}  // namespace

TEST_CASE("an installed prefix can be moved, runs its examples and names no path of the checkout", "[install]") {
    const Scratch scratch;
    REQUIRE(
        run_command({"cmake", "--install", build_folder(), "--prefix", scratch / "first"}, scratch.path()).exit_code ==
        0);
    const std::filesystem::path prefix = scratch / "moved to here";
    std::filesystem::rename(scratch / "first", prefix);

    for (const auto& entry : std::filesystem::recursive_directory_iterator(prefix)) {
        INFO(entry.path());
        REQUIRE_FALSE(entry.is_symlink());
        if (!entry.is_regular_file()) continue;
        const std::string bytes = contents_of(entry.path());
        REQUIRE_FALSE(names_folder(bytes, source_folder()));
        REQUIRE_FALSE(names_folder(bytes, scratch.path()));
    }
    CHECK(exists(prefix / "share/man/man1/ascsim.1"));
    CHECK(exists(prefix / "share/bash-completion/completions/ascsim"));

    // This one needs the headers, a chip file and the reference runner. It is reached through a link, as from ~/bin.
    std::filesystem::create_symlink(prefix / "bin/ascsim", scratch / "ascsim");
    const Finished run = run_command({scratch / "ascsim", "run", prefix / "share/ascsim/examples/configs/total.yaml"},
                                     scratch.path(), {"ASCSIM_CACHE_DIR=" + (scratch / "cache").string()});
    INFO(run.err);
    CHECK(run.exit_code == 0);
}

TEST_CASE("the embedding example builds against a prefix that was moved", "[install][embedding]") {
    const Scratch scratch;
    const auto succeeds = [&](const std::vector<std::string>& command) {
        const Finished step = run_command(command, scratch.path());
        INFO(step.out << step.err);
        REQUIRE(step.exit_code == 0);
        return step.out;
    };
    succeeds({"cmake", "--install", build_folder(), "--prefix", scratch / "first"});
    const std::filesystem::path prefix = scratch / "moved to here";
    std::filesystem::rename(scratch / "first", prefix);
    std::filesystem::copy(prefix / "share/doc/ascsim/docs/embedding", scratch / "example");
    // A library that was built with sanitizers links only with them.
    succeeds({"cmake", "-S", "example", "-B", "build", "-C", build_folder() / "tests/toolchain.cmake",
              "-DCMAKE_PREFIX_PATH=" + prefix.string()});
    succeeds({"cmake", "--build", "build"});

    const auto cycles_at = [&](const std::string& latency) {
        const std::string out = succeeds({scratch / "build/embedded_add", latency});
        CHECK_THAT(out, ContainsSubstring(" cycles, 0 wrong of 262144 sums"));
        return std::stoll(out.substr(out.rfind('\n', out.find(" cycles")) + 1));
    };
    CHECK(cycles_at("100") < cycles_at("400"));
}

TEST_CASE("every command and option is in the man page and in the docs", "[install][docs]") {
    std::string manual = run_ascsim({"manual"}, source_folder()).out;
    std::erase(manual, '\\');
    std::string docs;
    for (const auto& page : std::filesystem::directory_iterator(source_folder() / "docs")) {
        if (page.is_regular_file()) docs += contents_of(page.path());
    }
    std::vector<std::string> missing;
    std::vector<std::string> commands = completions({""});
    std::erase_if(commands, [](const std::string& word) { return word.starts_with('-'); });
    REQUIRE(commands.size() >= 9);
    for (const std::string& command : commands) {
        std::vector<std::string> names = completions({command, "--"});
        REQUIRE(names.size() >= 2);
        names.push_back("ascsim " + command);
        for (const std::string& name : names) {
            if (manual.find(name) == std::string::npos) missing.push_back(name + " in the man page");
            if (docs.find(name) == std::string::npos) missing.push_back(name + " in docs/");
        }
    }
    INFO(join(missing, "\n"));
    CHECK(missing.empty());
}

TEST_CASE("bash completes commands, options and their values", "[install]") {
    using Words = std::vector<std::string>;
    const Scratch scratch;
    scratch.write("my run.yaml", "");
    scratch.write("more/file", "");
    CHECK(completions({"c"}) == Words{"chips", "compare"});
    CHECK(completions({"run", "--no"}) == Words{"--no-checks", "--no-trace"});
    CHECK(completions({"run", "--chip", "310B"}) == Words{"310B1"});
    CHECK(completions({"run", "--log-level", "=", "w"}) == Words{"warn"});
    CHECK(completions({"run", "--no-trace", "m"}, scratch.path()) == Words{"more", "my run.yaml"});
    CHECK(completions({"run", "-o", "m"}, scratch.path()) == Words{"more"});
    CHECK(completions({"run", "--timeout", ""}, scratch.path()).empty());
    CHECK(completions({"explain", "queue-e"}) == Words{"queue-empty", "queue-exhausted"});
    CHECK(completions({"explain", "--lang", ""}) == Words{"en", "zh"});
}

}  // namespace ascsim::test
