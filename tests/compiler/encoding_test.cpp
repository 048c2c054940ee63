// Source files as editors save them: each is read byte for byte, or refused with its line.
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

Finished run_with_header(const std::string& header) {
    const Scratch folder;
    folder.write("value.h", header);
    folder.write("main.asc", "#include <cstdio>\n#include \"value.h\"\nint main() { std::printf(VALUE); }\n");
    return run_ascsim({"run", "main.asc"}, folder.path());
}

TEST_CASE("marks, line ends, odd spaces and comments in any encoding change nothing", "[compiler][encoding]") {
    const std::string before = GENERATE("\xEF\xBB\xBF", "// \xD6\xD0\xCE\xC4\r\n", "/* caf\xE9 \xD5\x5C\n */",
                                        "int\xC2\xA0\xE3\x80\x80unused;\n",
                                        // The byte 0x5C joins these lines, but no code is lost.
                                        "// \xD5\x5C\r\n\r\n", "// \xD5\x5C\n  // more\n",
                                        // These backslashes are characters of their own.
                                        "// \xE4\xB8\xAD\\\n#error hidden\n", "// \xD6\xD0\\\n#error hidden\n");
    CAPTURE(before);
    CHECK_THAT(run_with_header(before + "#define\xC2\xA0VALUE \\\r\n \"value\"\r\n").out,
               Catch::Matchers::StartsWith("value"));
}

TEST_CASE("a string keeps its bytes", "[compiler][encoding]") {
    CHECK_THAT(run_with_header("#define VALUE \"// caf\xE9\\nok\"\n").out,
               Catch::Matchers::StartsWith("// caf\xE9\nok"));
}

TEST_CASE("a GBK comment that would hide the next line is an error", "[compiler][encoding]") {
    const Finished run = run_with_header("#define VALUE \"\"\r\n// \xD5\x5C\r\n// \xD6\xD0\xD5\x5C\r\nint hidden;\r\n");
    CHECK(run.exit_code == 2);
    CHECK_THAT(run.err, ContainsSubstring("value.h:3: error[compile-error]") && ContainsSubstring("UTF-8"));
}

TEST_CASE("a source in UTF-16 is an error that gives the remedy", "[compiler][encoding]") {
    const std::string mark = GENERATE("\xFF\xFE", "");
    const Finished run = run_with_header(mark + std::string("/\0/\0\n\0", 6));
    CHECK_THAT(run.err, ContainsSubstring("value.h:1: error[compile-error]") && ContainsSubstring("save it as UTF-8"));
}

}  // namespace
}  // namespace ascsim::test
