#include "tests/support/folders.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace ascsim::test {
namespace {

/// All tests share one kernel cache, and leave the user's own alone.
[[maybe_unused]] const int kCacheIsSet = setenv("ASCSIM_CACHE_DIR", ASCSIM_BUILD_DIR "/test-cache", 1);

}  // namespace

std::filesystem::path source_folder() { return ASCSIM_SOURCE_DIR; }

std::filesystem::path build_folder() { return ASCSIM_BUILD_DIR; }

std::string contents_of(const std::filesystem::path& file) {
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw std::runtime_error("cannot open " + file.string());
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "ascsim-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    path_ = std::filesystem::canonical(name);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::filesystem::path& name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream stream(file, std::ios::binary);
    if (!(stream << contents << std::flush)) throw std::runtime_error("cannot write " + file.string());
    return file;
}

}  // namespace ascsim::test
