// The rewriter on preprocessed text, with no compiler involved.
#include "sim/compiler/rewriter.h"

#include <algorithm>

#include "sim/compiler/source_encoding.h"
#include "tests/support/catch.h"

namespace ascsim {
namespace {

RewrittenSource rewritten(const std::string& source, bool program = true) {
    return rewrite_source("# 1 \"/k.cpp\"\n" + source, {.program = program});
}

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

KernelType type_of_last(const std::string& source) { return rewritten(source).entries.back().type; }

TEST_CASE("a launch keeps its lines, and strings are left alone", "[compiler]") {
    const std::string text =
        rewritten("void f() { ops::k<A<int>>\n<<<n >> 1,\n0>>>(\"<<<\", R\"x(<<<)x\");\nlast; }").text;
    CHECK_THAT(without_spaces(text), ContainsSubstring("{(::ascsim_glue::configure(\nn>>1,\n0),"
                                                       "ops::k<A<int>>(\"<<<\",R\"x(<<<)x\"));\nlast;}"));
}

TEST_CASE("operator<< with template arguments is no launch", "[compiler]") {
    const std::string source = "struct A { friend S& operator<<<int>(S&, A); };";
    CHECK_THAT(rewritten(source).text, ContainsSubstring(source));
}

TEST_CASE("a launch without its closing chevrons is located", "[compiler]") {
    try {
        rewritten("void f() {\n# 40 \"/a \\\"b\\\".h\"\nk<<<1, 0>>(x); }");
        FAIL("it was accepted");
    } catch (const Error& error) {
        CHECK(error.diagnostic.locations == std::vector<Location>{{"/a \"b\".h", 40}});
    }
}

TEST_CASE("comparisons of members get no template keyword", "[compiler]") {
    const std::string source = "bool f() { return g(a.x < b, c > (d)) || (a.Size < b && c > (d)); }";
    CHECK_THAT(rewritten(source).text, ContainsSubstring(source));
    CHECK_THAT(rewritten("void f() { q->Get<T, N>(1); }").text, ContainsSubstring("q->template Get<T, N>(1)"));
}

TEST_CASE("an entry's parameters are split outside template arguments", "[compiler]") {
    const auto entries = rewritten(
                             "namespace a { extern \"C\" {\n__global__ void k(__gm__ P<int, 2>* p, const n::T, "
                             "unsigned int, int n = f(1, 2)) {} } }")
                             .entries;
    REQUIRE(entries.size() == 1);
    CHECK(entries[0].signature() == "a::k(__gm__ P<int, 2>* p, const n::T parameter2, unsigned int parameter3, int n)");
    CHECK(entries[0].location.line == 2);
}

TEST_CASE("an array parameter is a pointer", "[compiler]") {
    CHECK(rewritten("__global__ void k(float x[8]) {}").entries.at(0).signature() == "k(float* x)");
}

TEST_CASE("a kernel type for the tiling key outranks the default", "[compiler]") {
    const auto source = [](const std::string& key) {
        return "constexpr int kTwo = 2; __global__ void k() { __ascsim_task_type(KERNEL_TYPE_AIC_ONLY);"
               "__ascsim_task_type(KERNEL_TYPE_MIX_AIC_1_1, " +
               key + ", kTwo); }";
    };
    CHECK(type_of_last(source("1UL")) == KernelType{1, 0});
    CHECK(type_of_last(source("2UL")) == KernelType{1, 1});
}

TEST_CASE("an undeclared kernel type follows from what that entry can reach", "[compiler]") {
    const std::string classes =
        "struct C { C() : a{1}, b(2) {} void Run(); }; void C::Run() { Mmad(); }"
        "template <class T> struct V { TQue<VECIN> q; void Run(); }; template <class T> void V<T>::Run() {}";
    CHECK(type_of_last(classes + "__global__ void k() { V<int>().Run(); }") == KernelType{0, 1});
    CHECK(type_of_last(classes + "__global__ void k() { C().Run(); }") == KernelType{1, 0});
    CHECK(type_of_last(classes + "using W = V<int>; __global__ void k() { C c; W w; }") == KernelType{1, 2});
}

TEST_CASE("__mix__ refuses a ratio that no chip has", "[compiler]") {
    CHECK_THROWS_WITH(rewritten("__global__ __mix__(2, 1) void k() {}"), ContainsSubstring("(1, 2)"));
}

TEST_CASE("a run file's build keeps the unmarked functions that an entry calls", "[compiler]") {
    const std::string text =
        rewritten("int used() { return 11; } int unused() { return 22; } __global__ void k() { used(); }", false).text;
    CHECK_THAT(text, ContainsSubstring("return 11"));
    CHECK_THAT(text, !ContainsSubstring("22"));
}

TEST_CASE("only a source that needs it is mended", "[compiler]") {
    CHECK(mend_encoding("\xEF\xBB\xBFint a; // \xC2\xA0\r\nf(\"\xC2\xA0\");") == std::nullopt);
    CHECK(mend_encoding("// \xD6\xD0\nint a;") == std::nullopt);
    CHECK(mend_encoding("int\xC2\xA0x;\xE3\x80\x80") == "int x; ");
    CHECK(mend_encoding("// \xD5\x5C\nint a;") == "// \xE8\xAA\xA0\nint a;");
}

}  // namespace
}  // namespace ascsim
