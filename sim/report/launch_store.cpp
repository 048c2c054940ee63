// The file holds, for each launch that was put away, the length of its encoded details and then those.
#include "sim/report/launch_store.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace ascsim {
namespace {

void swap_details(LaunchReport& a, LaunchReport& b) {
    std::swap(a.cores, b.cores);
    std::swap(a.blocks, b.blocks);
    std::swap(a.lines, b.lines);
    std::swap(a.buffers, b.buffers);
    std::swap(a.analysis, b.analysis);
}

void read_stored(int file, std::int64_t& offset, void* bytes, std::size_t size) {
    if (std::cmp_not_equal(pread(file, bytes, size, offset), size))
        throw std::runtime_error("a launch's details cannot be read back");
    offset += static_cast<std::int64_t>(size);
}

}  // namespace

LaunchStore::LaunchStore(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::string name = (folder.empty() ? std::filesystem::temp_directory_path(ignored) : folder) / ".launches-XXXXXX";
    file_ = mkostemp(name.data(), O_CLOEXEC);
    if (file_ >= 0) unlink(name.c_str());
    std::signal(SIGXFSZ, SIG_IGN);
}

LaunchStore::~LaunchStore() {
    if (file_ >= 0) close(file_);
}

void LaunchStore::offer(LaunchReport& launch) {
    const bool first_of_kernel = kernels_.insert(launch.kernel).second;
    if (first_of_kernel || !launch.completed || launch.has_timeline()) return;
    const std::string details = encode_launch(launch);
    const std::size_t length = details.size();
    const std::string record = std::string(reinterpret_cast<const char*>(&length), sizeof length) + details;
    if (std::cmp_not_equal(pwrite(file_, record.data(), record.size(), size_), record.size())) return;
    launch.stored_at = size_;
    size_ += static_cast<std::int64_t>(record.size());
    LaunchReport dropped;
    swap_details(launch, dropped);
}

LaunchReport whole_launch(const RunResult& result, const LaunchReport& launch) {
    LaunchReport whole = launch;
    if (!result.launch_store || !launch.stored_at) return whole;
    std::int64_t offset = *launch.stored_at;
    std::size_t length = 0;
    read_stored(result.launch_store->file_, offset, &length, sizeof length);
    std::string bytes(length, '\0');
    read_stored(result.launch_store->file_, offset, bytes.data(), length);
    LaunchReport details = decode_launch(bytes);
    swap_details(whole, details);
    return whole;
}

void for_each_launch(const RunResult& result, const std::function<void(const LaunchReport&)>& visit) {
    for (const LaunchReport& launch : result.launches) {
        if (launch.stored_at) {
            visit(whole_launch(result, launch));
        } else {
            visit(launch);
        }
    }
}

}  // namespace ascsim
