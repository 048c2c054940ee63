// Reading files, writing them whole or not at all, and decoding text.
#include "sim/base/files.h"

#include <sys/resource.h>

#include <csignal>

#include "sim/base/process.h"
#include "sim/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/folders.h"

namespace ascsim {
namespace {

using namespace std::string_literals;

std::ptrdiff_t entries_in(const test::Scratch& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST_CASE("a file is read up to its limit and refused past it", "[files]") {
    const test::Scratch folder;
    const auto file = folder.write("a", "12345");
    CHECK(read_file(file, 5) == "12345");
    CHECK(test::error_from([&] { read_file(file, 4); }).code == Code::Limit);
    CHECK(test::error_from([&] { read_file("/dev/zero", 1000); }).code == Code::Limit);
    CHECK_THAT(test::error_from([&] { read_file(folder.path()); }).message, ContainsSubstring("directory"));
    CHECK(test::line_of(test::error_from([&] { read_file(folder / "none", 9, {"run.yaml", 7}); })) == 7);
}

TEST_CASE("an atomic file replaces the old one only when committed", "[files]") {
    const test::Scratch folder;
    const std::string large(200000, 'x');
    const auto path = folder.write("a", "old");
    AtomicFile(path).write(large);
    CHECK(folder.read("a") == "old");

    AtomicFile file(path);
    for (const std::string& piece : {"<"s, large, ">"s}) file.write(piece);
    file.commit();
    CHECK(folder.read("a") == "<" + large + ">");
    CHECK(entries_in(folder) == 1);
}

TEST_CASE("writing through a symbolic link keeps the link", "[files]") {
    const test::Scratch folder;
    std::filesystem::create_symlink(folder.write("target", "old"), folder / "link");
    write_atomically(folder / "link", "new");
    CHECK(folder.read("target") == "new");
}

TEST_CASE("running out of room gives a limit error and keeps the old file", "[files]") {
    const test::Scratch folder;
    const auto path = folder.write("a", "old");
    const ProcessResult result = run_forked([&] {
        const rlimit limit{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &limit);
        try {
            write_atomically(path, std::string(5000, 'x'));
        } catch (const Error& error) {
            return std::string(name_of(error.diagnostic.code));
        }
        return "written"s;
    });
    CHECK(result.output == "limit");
    CHECK(folder.read("a") == "old");
    CHECK(entries_in(folder) == 1);
}

TEST_CASE("an interrupt removes the temporaries of that process alone", "[files]") {
    const test::Scratch folder;
    AtomicFile parents(folder / "parent");
    const ProcessResult result = run_forked([&] {
        std::signal(SIGINT, SIG_DFL);
        setenv("TMPDIR", folder.path().c_str(), 1);
        const TemporaryFolder scratch;
        make_folder(scratch.path() / "inner");
        write_atomically(scratch.path() / "inner/file", "x");
        const AtomicFile childs(folder / "child");
        std::raise(SIGINT);
        return ""s;
    });
    CHECK(result.signal == SIGINT);
    parents.commit();
    CHECK(entries_in(folder) == 1);
}

TEST_CASE("a text file loses its byte order mark, and is converted only after that of UTF-16", "[text]") {
    const test::Scratch folder;
    const auto read = [&](const std::string& bytes) { return read_text_file(folder.write("text", bytes)); };
    const std::string expected = "a: 1 #中\n";
    const std::string little = "a\0:\0 \0001\0 \0#\0\x2D\x4E\n\0"s;
    const std::string big = "\0a\0:\0 \0001\0 \0#\x4E\x2D\0\n"s;
    for (const std::string& bytes : {"\xEF\xBB\xBF" + expected, "\xFF\xFE" + little, "\xFE\xFF" + big})
        CHECK(read(bytes) == expected);
    CHECK(read("#\xD6\xD0\n") == "#\xD6\xD0\n");
    for (const std::string& bytes : {little, "\xFF\xFE" + little + "x"})
        CHECK(test::error_from([&] { read(bytes); }).hint == "save it as UTF-8");
}

TEST_CASE("bytes that are not UTF-8 are replaced, and take no neighbour with them", "[text]") {
    CHECK(to_utf8("中\n\xCE\xC4\n\xE4\"\0\xE4"s) == "中\n\uFFFD\uFFFD\n\uFFFD\"\0\uFFFD"s);
    CHECK_FALSE(is_utf8("\xED\xA0\x80"));
    CHECK_FALSE(is_utf8("\xC0\xAF"));
}

TEST_CASE("a misspelt name finds its nearest, and a strange one finds none", "[text]") {
    const std::vector<std::string> names{"block_dim", "kernel", "tensors", "seed"};
    CHECK(nearest_name("blockDim", names) == "block_dim");
    CHECK(nearest_name("kenrel", names) == "kernel");
    CHECK(nearest_name("TENSOR", names) == "tensors");
    CHECK(nearest_name("colour", names) == std::nullopt);
}

}  // namespace
}  // namespace ascsim
