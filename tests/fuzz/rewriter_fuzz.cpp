// Any bytes as preprocessed source: the rewriter refuses them with a reason, or keeps every line.
#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "sim/compiler/rewriter.h"
#include "sim/compiler/source_encoding.h"

namespace ascsim {
namespace {

void fuzz_rewriter(std::string_view input) {
    mend_encoding(input);
    for (const bool program : {false, true}) {
        const RewrittenSource result = rewrite_source(
            std::string(input), {.program = program, .entry = "k", .tiling = {.fields = {{"n", "int"}}}});
        for (const EntryOutline& entry : result.entries) launch_header(entry);
        const std::string_view body =
            std::string_view(result.text).substr(0, result.text.rfind("\n# 1 \"/(generated)/launch"));
        // A raw string of several lines may be copied into generated code.
        if (input.find("R\"") == std::string_view::npos &&
            std::count(body.begin(), body.end(), '\n') != std::count(input.begin(), input.end(), '\n')) {
            std::abort();
        }
    }
}

}  // namespace
}  // namespace ascsim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        ascsim::fuzz_rewriter({data, size});
    } catch (const ascsim::Error& error) {
        if (error.diagnostic.message.empty()) std::abort();
    }
    return 0;
}
