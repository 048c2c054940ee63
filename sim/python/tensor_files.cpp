#include "sim/python/tensor_files.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "sim/data/callers_memory.h"

namespace ascsim {
namespace {

/// No tensor has such a name.
constexpr const char* kChangesFile = "changes.jsonl";

/// How many bytes at the start are as they were, in whole pieces. `read(offset, piece)` gets the old ones in order.
template <class Read>
std::size_t unchanged_bytes(std::span<const std::byte> bytes, const Read& read) {
    constexpr std::size_t kPieceBytes = 1 << 18;
    std::vector<std::byte> old(std::min(kPieceBytes, bytes.size()));
    for (std::size_t done = 0; done < bytes.size(); done += old.size()) {
        old.resize(std::min(old.size(), bytes.size() - done));
        if (!read(done, std::span(old)) || std::memcmp(old.data(), &bytes[done], old.size()) != 0) return done;
    }
    return bytes.size();
}

/// Both give whether there was a change.
bool update_memory(const CallersMemory& memory, const TensorSpec& tensor, std::span<const std::byte> bytes) {
    const std::size_t same = unchanged_bytes(bytes, [&](std::size_t offset, std::span<std::byte> piece) {
        return memory.read(static_cast<std::int64_t>(offset), piece);
    });
    if (memory.writable() && !memory.write(static_cast<std::int64_t>(same), bytes.subspan(same)))
        throw write_error(tensor.name, errno);
    return same != bytes.size();
}

bool update_file(const std::filesystem::path& path, bool has_old_bytes, std::span<const std::byte> bytes) {
    std::ifstream old(path, std::ios::binary);
    const auto read = [&](std::size_t, std::span<std::byte> piece) {
        return !old.read(reinterpret_cast<char*>(piece.data()), std::ssize(piece)).fail();
    };
    if (has_old_bytes && unchanged_bytes(bytes, read) == bytes.size()) return false;
    // Writing over the old bytes is quicker than making a new file.
    std::ofstream file(path, old.is_open() ? std::ios::binary | std::ios::in : std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush())
        throw write_error(path, errno);
    return true;
}

}  // namespace

void TensorFiles::give_back(const TensorSpec& tensor, std::span<const std::byte> bytes) const {
    if (tensor.same_as) return;
    const std::optional<CallersMemory> memory = CallersMemory::described_by(tensor.file);
    const bool changed =
        memory ? update_memory(*memory, tensor, bytes)
               : update_file(folder() / (tensor.name + ".ascsim-bytes"), tensor.contents == Contents::File, bytes);
    if (!changed) return;
    std::ofstream changes(folder() / kChangesFile, std::ios::app);
    changes << Json{{tensor.name, {{"dtype", run_file_name(tensor.dtype)}, {"shape", tensor.shape}}}} << '\n';
    if (!changes.flush()) throw write_error(folder() / kChangesFile, errno);
}

Json TensorFiles::take_changes() const {
    Json all = Json::object();
    std::ifstream changes(folder() / kChangesFile);
    for (std::string line; std::getline(changes, line);) all.update(Json::parse(line));
    std::filesystem::remove(folder() / kChangesFile);
    return all;
}

}  // namespace ascsim
