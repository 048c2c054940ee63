// Any bytes as a run file: it is refused with an Error, or it loads, its formulas compute, and it survives being
// written back out. Whatever follows a line of `====` is an override.
#include <cstdlib>
#include <string_view>
#include <vector>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/config/yaml.h"
#include "sim/data/comparison.h"
#include "sim/data/formula.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

/// Where the run file pretends to be. It holds the kernel, `k`.
const std::filesystem::path& fuzz_folder() {
    static const TemporaryFolder folder;
    if (!exists(folder.path() / "k")) write_atomically(folder.path() / "k", "");
    return folder.path();
}

void compute_small_tensors(const RunSpec& run) {
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->elements() > 5000 || tensor->contents == Contents::File || tensor->is_open()) return;
        if (tensor->same_as && tensor->same_as->contents == Contents::File) return;
    }
    for (const TensorSpec* tensor : run.all_tensors()) {
        std::vector<std::byte> bytes(static_cast<std::size_t>(tensor->size().value));
        fill_tensor(*tensor, run.seed, bytes);
        if (!tensor->formula.empty())
            compare_output(*tensor, elements_in(tensor->dtype, bytes), {formula_elements(run, *tensor)},
                           {{}, [] { return 1.0; }});
    }
}

void write_and_reload(const RunSpec& run) {
    try {
        const RunSpec copy =
            read_run(parse_yaml_stream(format_run_file(run), "copy").at(0), fuzz_folder() / "other/copy");
        if (copy.kernel == run.kernel && copy.entry == run.entry && copy.tensors.size() == run.tensors.size()) return;
    } catch (const Error& error) {
        // Overrides can nest a document deeper than a file may be.
        if (error.diagnostic.code == Code::Limit) return;
    }
    std::abort();
}

void fuzz_run_file(std::string_view input) {
    constexpr std::string_view kSeparator = "\n====\n";
    const std::size_t end = input.find(kSeparator);
    std::vector<Override> overrides;
    if (end != std::string_view::npos && input.find('\0', end) == std::string_view::npos)
        overrides.push_back(parse_override(input.substr(end + kSeparator.size())));
    for (Value& document : parse_yaml_stream(input.substr(0, end), "run.yaml")) {
        const RunSpec run = read_run(std::move(document), fuzz_folder() / "run.yaml", overrides);
        write_and_reload(run);
        // No file is opened by a name that the fuzzer made up.
        if (is_identifier("_" + run.chip)) load_chip(run);
        compute_small_tensors(run);
    }
}

}  // namespace
}  // namespace ascsim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        ascsim::fuzz_run_file({data, size});
    } catch (const ascsim::Error& error) {
        if (error.diagnostic.message.empty()) std::abort();
    }
    return 0;
}
