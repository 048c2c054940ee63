// Dependencies between the folders point one way. The table in docs/architecture.md gives the order.
#include <set>

#include "sim/base/text.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

std::vector<std::string> documented_layers() {
    std::vector<std::string> layers;
    for (const std::string& line : split(contents_of(source_folder() / "docs/architecture.md"), '\n')) {
        if (line.starts_with("| `models/") || line.starts_with("| `sim/")) layers.push_back(split(line, '`')[1]);
    }
    return layers;
}

/// The innermost folder that holds the path, or `layers.size()` if none does.
std::size_t layer_of(const std::string& path, const std::vector<std::string>& layers) {
    std::size_t found = layers.size();
    for (std::size_t each = 0; each < layers.size(); ++each) {
        const bool holds = path.starts_with(layers[each].substr(0, layers[each].find('*')));
        if (holds && (found == layers.size() || layers[each].size() > layers[found].size())) found = each;
    }
    return found;
}

/// The project's headers that a file includes, itself or through them.
void add_headers_reached(const std::string& file, std::set<std::string>& headers) {
    for (const std::string& line : split(contents_of(source_folder() / file), '\n')) {
        if (!line.starts_with("#include \"sim/")) continue;
        const std::string header = split(line, '"')[1];
        if (headers.insert(header).second) add_headers_reached(header, headers);
    }
}

std::vector<std::string> layering_faults(const std::string& file, const std::vector<std::string>& layers) {
    const std::size_t own = layer_of(file, layers);
    if (own == layers.size()) return {file + " is in no folder of the table"};
    std::vector<std::string> faults;
    for (const std::string& line : split(contents_of(source_folder() / file), '\n')) {
        if (!line.starts_with("#include \"")) continue;
        const std::string header = split(line, '"')[1];
        const bool ours = header.starts_with("models/") || header.starts_with("sim/") || header.starts_with("tests/");
        // The headers of kernels are installed without the rest.
        const bool upwards = ours && (layer_of(header, layers) > own || file.starts_with("sim/include/"));
        if (upwards) faults.push_back(join({file, header}, " includes "));
    }
    return faults;
}

}  // namespace

TEST_CASE("a folder includes only the folders before it in docs/architecture.md", "[docs]") {
    const std::vector<std::string> layers = documented_layers();
    std::vector<std::string> faults;
    for (const char* top : {"models", "sim"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / top)) {
            if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
            const auto found = layering_faults(entry.path().lexically_relative(source_folder()), layers);
            faults.insert(faults.end(), found.begin(), found.end());
        }
    }
    INFO(join(faults, "\n"));
    CHECK(faults.empty());
}

TEST_CASE("the commands reach the simulation only through the driver's API", "[docs]") {
    std::set<std::string> headers;
    for (const char* folder : {"sim/cli", "sim/explore", "sim/python"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
            if (entry.path().extension() == ".cpp")
                add_headers_reached(entry.path().lexically_relative(source_folder()), headers);
        }
    }
    REQUIRE(headers.contains("sim/driver/simulate.h"));
    for (const std::string& header : headers) {
        for (const char* inner : {"sim/compiler/", "sim/runtime/", "sim/host/", "sim/checks/", "sim/advice/",
                                  "sim/report/collect/", "sim/driver/pipeline/"}) {
            if (header.starts_with(inner)) FAIL_CHECK("a command includes " << header);
        }
    }
}

}  // namespace ascsim::test
