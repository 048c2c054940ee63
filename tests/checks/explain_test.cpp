// ascsim explain
#include "sim/base/diagnostic.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {

TEST_CASE("every code is explained in both languages, with a faulty and a corrected example", "[checks]") {
    const Scratch folder;
    for (std::size_t each = 0; each < kCodeCount; ++each) {
        const std::string code(name_of(static_cast<Code>(each)));
        CAPTURE(code);
        const Finished english = run_ascsim({"explain", code, "--lang", "en"}, folder.path());
        const Finished chinese = run_ascsim({"explain", code, "--lang", "zh"}, folder.path());
        REQUIRE(english.exit_code == 0);
        REQUIRE(chinese.exit_code == 0);
        CHECK(english.out.starts_with(code + ": "));
        for (const char* part : {"Faulty:\n    ", "Corrected:\n    "}) CHECK_THAT(english.out, ContainsSubstring(part));
        for (const char* part : {"。", "错误示例：\n    ", "修改后：\n    "})
            CHECK_THAT(chinese.out, ContainsSubstring(part));
    }
}

TEST_CASE("every code has a row in docs/checks.md", "[docs]") {
    const std::string page = contents_of(source_folder() / "docs/checks.md");
    for (std::size_t each = 0; each < kCodeCount; ++each) {
        const std::string row = "| `" + std::string(name_of(static_cast<Code>(each))) + "` |";
        CAPTURE(row);
        CHECK(page.find(row) != std::string::npos);
    }
}

TEST_CASE("explain lists the codes, and suggests the nearest to an unknown one", "[checks]") {
    const Scratch folder;
    CHECK_THAT(run_ascsim({"explain"}, folder.path()).out, ContainsSubstring("flag-left-set"));
    const Finished unknown = run_ascsim({"explain", "gm-rase"}, folder.path());
    CHECK(unknown.exit_code == 2);
    CHECK_THAT(unknown.err, ContainsSubstring("'gm-race'"));
    CHECK(run_ascsim({"explain", "race", "--lang", "fr"}, folder.path()).exit_code == 2);
}

}  // namespace ascsim::test
