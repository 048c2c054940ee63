// Finding a generation by its number, which no other code knows.
#include "models/arch/generations.h"

#include "models/arch/lookup.h"
#include "sim/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

TEST_CASE("each generation is found by its own number, and no other number is", "[arch]") {
    for (const auto table : kGenerationTables) {
        const GenerationNames names = table().names;
        CHECK(std::string(generation_of({.npu_arch = names.npu_arch}).names.product) == names.product);
    }
    CHECK_THROWS_WITH(generation_of({.npu_arch = 2200}), ContainsSubstring("2201 (Atlas A2)"));
}

/// Whether a line compares `name` with a number.
bool compares_with_number(const std::string& line, std::string_view name) {
    const std::size_t at = line.find(name);
    if (at == std::string::npos) return false;
    const std::size_t sign = line.find_first_not_of("_ ", at + name.size());
    const std::size_t value = line.find_first_not_of("<>=! ", sign);
    return value != std::string::npos && value > sign && line.compare(sign, 2, "= ") != 0 && line[value] >= '1' &&
           line[value] <= '9';
}

TEST_CASE("no code outside the tables tests an architecture number", "[arch]") {
    REQUIRE(compares_with_number("#if __NPU_ARCH__ >= 2201", "NPU_ARCH"));
    std::vector<std::string> found;
    for (const char* top : {"models", "sim"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / top)) {
            if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
            for (const std::string& line : split(contents_of(entry.path()), '\n')) {
                for (const char* name : {"npu_arch", "NPU_ARCH", "cce_aicore", "CCE_AICORE"}) {
                    if (compares_with_number(line, name)) found.push_back(join({entry.path(), line}, ": "));
                }
                if (line.find("Family::") != std::string::npos && line.find("soc_version") != std::string::npos)
                    found.push_back(join({entry.path(), line}, ": "));
            }
        }
    }
    INFO(join(found, "\n"));
    CHECK(found.empty());
}

}  // namespace
}  // namespace ascsim::test
