// Builds as a user meets them: the cache, a missing compiler, and the debugger.
#include <fstream>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

/// A kernel that prints VALUE from its header, with a cache of its own.
struct TinyProject {
    TinyProject() {
        folder.write("value.h", "#define VALUE 1\n");
        folder.write("k.cpp",
                     "#include \"value.h\"\n"
                     "extern \"C\" int printf(const char*, ...);\n"
                     "__global__ void first(int add) { printf(\"value %d\\n\", VALUE + add); }\n"
                     "__global__ void second(int add) { printf(\"second %d\\n\", add); }\n");
        folder.write("run.yaml", "{kernel: k.cpp, entry: first, args: {add: 0}}\n");
        environment = {"ASCSIM_CACHE_DIR=" + (folder / "cache").string()};
    }

    Finished run(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"run", "run.yaml", "--log-level", "info"});
        return run_ascsim(options, folder.path(), environment);
    }

    Scratch folder;
    std::vector<std::string> environment;
};

bool has_compiled(const Finished& run) { return run.err.find("compiling with Clang") != std::string::npos; }

TEST_CASE("a cached kernel starts no compiler, for any entry or argument, until a header changes", "[compiler]") {
    const TinyProject project;
    const Finished first = project.run();
    CHECK_THAT(first.out, ContainsSubstring("value 1"));
    CHECK(has_compiled(first));
    const Finished second = project.run({"--set", "entry=second", "--set", "args.add=5"});
    CHECK_THAT(second.out, ContainsSubstring("second 5"));
    CHECK_FALSE(has_compiled(second));

    project.folder.write("value.h", "#define VALUE 2\n");
    CHECK_THAT(project.run().out, ContainsSubstring("value 2"));
}

TEST_CASE("a new header that hides another is noticed wherever the compiler looks first", "[compiler][cache]") {
    const auto [include, hiding] = GENERATE(table<std::string, std::string>({
        {"#include \"deep/v.h\"", "deep/v.h"},
        {"#include <deep/v.h>", "first/deep/v.h"},
        {"#define NAME \"deep/v.h\"\n#include NAME", "deep/v.h"},
        {"#include <deep/v.h>\n#include <other/again.h>", "last/other/deep/v.h"},
        {"#include <deep/v.h>\n#include <time.h>", "first/bits/time.h"},
        {"#include <deep/v.h>\n#include <stdarg.h>", "missing/stdarg.h"},
    }));
    TinyProject project;
    project.environment.push_back("CPATH=" + (project.folder / "missing").string());
    project.folder.write("value.h", include + "\n");
    project.folder.write("first/unrelated.h", "");
    project.folder.write("last/deep/v.h", "#pragma once\n#define VALUE 1\n");
    project.folder.write("last/other/again.h", "#include \"deep/v.h\"\n");
    const std::vector<std::string> folders{"-I", "first", "-I", "last"};
    CHECK_THAT(project.run(folders).out, ContainsSubstring("value 1"));
    project.folder.write("first/notes.txt", "");
    const Finished again = project.run(folders);
    CHECK_THAT(again.out, ContainsSubstring("value 1"));
    CHECK_FALSE(has_compiled(again));

    project.folder.write(hiding, "#error hidden\n");
    CHECK_THAT(project.run(folders).err, ContainsSubstring("hidden"));
}

TEST_CASE("__has_include sees a header come and go", "[compiler][cache]") {
    const std::string test = GENERATE("#if __has_include(\"local.h\")", "#if 1 && \\\n __has_include ( \"local.h\" )",
                                      "#define HAS(x) __has_include(#x)\n#if HAS(local.h)");
    const TinyProject project;
    project.folder.write("value.h", test + "\n#define VALUE 2\n#else\n#define VALUE 1\n#endif\n");
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
    project.folder.write("local.h", "");
    CHECK_THAT(project.run().out, ContainsSubstring("value 2"));
    remove(project.folder / "local.h");
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
}

TEST_CASE("an edit that keeps a system header's size and date is noticed", "[compiler][cache]") {
    TinyProject project;
    project.environment.push_back("CPLUS_INCLUDE_PATH=" + (project.folder / "system").string());
    project.folder.write("value.h", "#include <v.h>\n");
    const auto date = last_write_time(project.folder.write("system/v.h", "#define VALUE 1\n"));
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
    last_write_time(project.folder.write("system/v.h", "#define VALUE 2\n"), date);
    CHECK_THAT(project.run().out, ContainsSubstring("value 2"));

    project.folder.write("system/v.h", "#define VALUE 3\n#if __has_include(<w.h>)\n#error found\n#endif\n");
    CHECK_THAT(project.run().out, ContainsSubstring("value 3"));
    project.folder.write("system/w.h", "");
    CHECK_THAT(project.run().err, ContainsSubstring("found"));
}

TEST_CASE("a relative folder in CPATH counts from the current folder", "[compiler][cache]") {
    TinyProject project;
    project.environment.emplace_back("CPATH=inc");
    project.folder.write("value.h", "#if __has_include(<v.h>)\n#include <v.h>\n#else\n#define VALUE 1\n#endif\n");
    project.folder.write("below/inc/v.h", "#define VALUE 2\n");
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
    CHECK_THAT(run_ascsim({"run", "../run.yaml"}, project.folder / "below", project.environment).out,
               ContainsSubstring("value 2"));
}

TEST_CASE("a damaged cache entry is rebuilt", "[compiler]") {
    const TinyProject project;
    REQUIRE(project.run().exit_code == 0);
    for (const auto& entry : std::filesystem::directory_iterator(project.folder / "cache")) {
        std::fstream(entry.path()).seekp(static_cast<std::streamoff>(entry.file_size() / 2)) << "damage";
    }
    const Finished again = project.run();
    CHECK_THAT(again.out, ContainsSubstring("value 1"));
    CHECK(has_compiled(again));
}

TEST_CASE("runs in parallel share an empty cache", "[compiler]") {
    const TinyProject project;
    Started other({ascsim_program(), "run", "run.yaml", "-o", "other"}, project.folder.path(), project.environment);
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
    CHECK_THAT(other.wait().out, ContainsSubstring("value 1"));
}

TEST_CASE("a cache that cannot be written costs only time", "[compiler]") {
    const TinyProject project;
    project.folder.write("cache", "a file, not a folder");
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
}

TEST_CASE("a missing Clang says what to install", "[compiler]") {
    namespace fs = std::filesystem;
    const TinyProject project;
    // A copy of ascsim, whose compiler program fails as it does when the system's loader lacks one of its libraries.
    fs::create_directories(project.folder / "tree/bin");
    fs::copy_file(ascsim_program(), project.folder / "tree/bin/ascsim");
    fs::create_directory_symlink(build_folder() / "share", project.folder / "tree/share");
    fs::permissions(project.folder.write("tree/libexec/ascsim/ascsim-compile",
                                         "#!/bin/sh\necho 'libclang-cpp.so.19.1: cannot open' >&2\nexit 127\n"),
                    fs::perms::owner_all);
    const Finished run = run_command({project.folder / "tree/bin/ascsim", "run", "run.yaml"}, project.folder.path(),
                                     project.environment);
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, ContainsSubstring("apt install clang-19") && ContainsSubstring("libclang-cpp.so.19.1"));
}

TEST_CASE("CXX and --optimise change nothing for a kernel", "[compiler]") {
    TinyProject project;
    CHECK_THAT(project.run().out, ContainsSubstring("value 1"));
    project.environment.emplace_back("CXX=no-such-compiler -O3");
    const Finished again = project.run({"--optimise"});
    CHECK_THAT(again.out, ContainsSubstring("value 1"));
    CHECK_FALSE(has_compiled(again));
}

TEST_CASE("a fault keeps its line in a program whose host code is optimised", "[compiler]") {
    const Scratch folder;
    const std::string source = source_folder() / "tests/cases/programs/launches.asc";
    const auto run = [&](const std::string& what) {
        return run_ascsim({"run", source, "--optimise", "--", what}, folder.path());
    };
    CHECK_THAT(run("forms").out, ContainsSubstring("111.5 111.5"));
    CHECK_THAT(run("freed").err, ContainsSubstring("// @load"));
}

TEST_CASE("gdb stops at a line of the kernel on a chosen core", "[compiler]") {
    if (!is_installed("gdb")) return skip("gdb is not installed");
    const Scratch folder;
    folder.write("k.cpp",
                 "__global__ void k(int first) {\n"
                 "    const long mine = first + ascsim_block_idx;\n"
                 "    ascsim_barrier(ascsim_abi::Pipe::All);\n"
                 "}\n");
    folder.write("run.yaml", "{kernel: k.cpp, block_dim: 8, args: {first: 100}}\n");
    std::vector<std::string> command{"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off"};
    for (const char* step : {"set breakpoint pending on", "break k.cpp:3 if (long)ascsim_block_idx == 5",
                             "break k.cpp:3 if $_streq(*(char**)&ascsim_core, \"core3.veccore1\")", "run", "print mine",
                             "continue", "print mine", "continue"}) {
        command.insert(command.end(), {"-ex", step});
    }
    command.insert(command.end(), {"--args", ascsim_program(), "run", "run.yaml", "--debug"});
    // LeakSanitizer cannot run under a debugger.
    const Finished run = run_command(command, folder.path(), {"ASAN_OPTIONS=detect_leaks=0"});
    if (run.err.find("ptrace: Operation not permitted") != std::string::npos) {
        return skip("this machine lets no process be traced");
    }
    INFO(run.err);
    CHECK_THAT(run.out, ContainsSubstring("$1 = 105") && ContainsSubstring("$2 = 107"));
    CHECK_THAT(run.out, ContainsSubstring("exited normally"));
}

}  // namespace
}  // namespace ascsim::test
