// Any bytes as a .npy file: it is refused with a reason, or all its elements can be read.
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "sim/base/files.h"
#include "sim/data/data_file.h"
#include "sim/data/npy.h"

namespace ascsim {
namespace {

void fuzz_npy(std::string_view input) {
    const NpyHeader header = parse_npy_header(input);
    if (parse_npy_header(format_npy_header(numpy_type(header.dtype), header.shape)).shape != header.shape) std::abort();

    static const TemporaryFolder folder;
    const DataFile file{folder.path() / "x.npy", "x.npy"};
    write_atomically(file.path, input);
    for (const DType type : {header.dtype, DType::Bfloat16}) {
        const Elements elements = open_data_file(file, {.dtype = type, .shape = header.shape}, DataUse::Contents);
        std::vector<std::byte> bytes(static_cast<std::size_t>(header.elements * element_bytes(type)));
        elements.read(0, header.elements, bytes.data());
    }
}

}  // namespace
}  // namespace ascsim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        ascsim::fuzz_npy({data, size});
    } catch (const ascsim::Error& error) {
        if (error.diagnostic.message.empty()) std::abort();
    } catch (const std::invalid_argument& error) {
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
