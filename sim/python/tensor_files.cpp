#include "sim/python/tensor_files.h"

#include <cerrno>
#include <cstring>
#include <fstream>

namespace ascsim {
namespace {

/// No tensor has such a name.
constexpr const char* kChangesFile = "changes.jsonl";

bool file_holds(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    constexpr std::size_t kPieceBytes = 1 << 18;
    std::ifstream file(path, std::ios::binary);
    std::string piece(std::min(kPieceBytes, bytes.size()), '\0');
    for (std::size_t size = 0; !bytes.empty(); bytes = bytes.subspan(size)) {
        size = std::min(piece.size(), bytes.size());
        if (!file.read(piece.data(), static_cast<std::streamsize>(size))) return false;
        if (std::memcmp(piece.data(), bytes.data(), size) != 0) return false;
    }
    return true;
}

}  // namespace

void TensorFiles::give_back(const TensorSpec& tensor, std::span<const std::byte> bytes) const {
    const std::filesystem::path path = folder() / tensor.name;
    if (tensor.same_as || (tensor.contents == Contents::File && file_holds(path, bytes))) return;
    // Writing over the old bytes is quicker than making a new file.
    std::ofstream file(path, exists(path) ? std::ios::binary | std::ios::in : std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::ofstream changes(folder() / kChangesFile, std::ios::app);
    changes << Json{{tensor.name, {{"dtype", run_file_name(tensor.dtype)}, {"shape", tensor.shape}}}} << '\n';
    if (!file.flush() || !changes.flush()) throw write_error(path, errno);
}

Json TensorFiles::take_changes() const {
    Json all = Json::object();
    std::ifstream changes(folder() / kChangesFile);
    for (std::string line; std::getline(changes, line);) all.update(Json::parse(line));
    std::filesystem::remove(folder() / kChangesFile);
    return all;
}

}  // namespace ascsim
