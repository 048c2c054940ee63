// The loader reads optimised libraries that have only line tables, and refuses damaged ones.
#include <set>

#include "sim/base/diagnostic.h"
#include "sim/compiler/loader/image.h"
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

constexpr std::string_view kLibraryWithInlinedCalls = R"(extern "C" void first(), second();
[[gnu::always_inline]] inline void inner() { first(); }
[[gnu::always_inline]] inline void middle() {
    inner();
}
extern "C" void outer() {
    middle();
}
namespace space { template <class T> struct Holder { template <int N> static int plain(void (*)(T)); }; }
template <class T> template <int N> int space::Holder<T>::plain(void (*)(T)) { second(); return N; }
template int space::Holder<int>::plain<3>(void (*)(int));
)";

std::string library_from_clang(const Scratch& folder) {
    folder.write("library.cpp", kLibraryWithInlinedCalls);
    const Finished built = run_command(
        {"clang++-19", "-O2", "-gline-tables-only", "-gdwarf-5", "-shared", "-fPIC", "library.cpp", "-o", "library.so"},
        folder.path());
    REQUIRE(built.exit_code == 0);
    return folder.read("library.so");
}

/// Each stack that a byte of the function has, as "inner:2 outer:7 ".
std::set<std::string> stacks_of(Image& image, std::string_view function) {
    const ImageSymbol* symbol = image.symbol(function);
    REQUIRE(symbol != nullptr);
    std::set<std::string> stacks;
    for (std::size_t byte = 0; byte < symbol->size; ++byte) {
        std::string stack;
        for (const SourceFrame& frame : image.user_frames_at(symbol->offset + byte))
            stack += frame.function + ":" + std::to_string(frame.line) + " ";
        stacks.insert(stack);
    }
    return stacks;
}

}  // namespace

TEST_CASE("optimised code has the lines of its inlined calls, and the names of its functions", "[compiler][loader]") {
    const Scratch folder;
    Image& image = Image::create(library_from_clang(folder), {});
    CHECK(stacks_of(image, "outer").contains("inner:2 middle:4 outer:7 "));
    CHECK(stacks_of(image, "_ZN5space6HolderIiE5plainILi3EEEiPFviE") == std::set<std::string>{"plain<3>:10 "});
}

TEST_CASE("a library that is cut short is refused", "[compiler][loader]") {
    const Scratch folder;
    const std::string library = library_from_clang(folder);
    for (const std::size_t size : {std::size_t{0}, std::size_t{20}, library.size() / 2, library.size() - 1})
        CHECK_THROWS_AS(ElfFile(library.substr(0, size)), Error);
}

}  // namespace ascsim::test
