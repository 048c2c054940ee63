#include "models/storage/mapping.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <new>
#include <vector>

namespace ascsim {
namespace {

constexpr int kReadAndWrite = PROT_READ | PROT_WRITE;

/// Linux puts nothing between these addresses unless it is asked to, and nor does AddressSanitizer. So a sparse
/// mapping can claim a stretch by its first page, and kernels see the same pointers in every run.
constexpr std::int64_t kQuietBegin = 0x2100'0000'0000;
constexpr std::int64_t kQuietEnd = 0x2A00'0000'0000;
constexpr std::int64_t kClaimStep = std::int64_t{1} << 40;

std::size_t length_of(Bytes size) { return static_cast<std::size_t>(size.value); }

std::byte* map_pages(void* where, Bytes size, int access, int placement = 0) {
    void* pages = mmap(where, length_of(size), access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return static_cast<std::byte*>(pages);
}

/// False if something is there already, or the host has no such address.
bool map_exactly(void* where, Bytes size, int access) {
    std::byte* pages = map_pages(where, size, access);
    if (pages != where) munmap(pages, length_of(size));
    return pages == where;
}

}  // namespace

Mapping::Mapping(Bytes size, std::uintptr_t preferred)
    : data_(map_pages(reinterpret_cast<void*>(preferred), size, kReadAndWrite)), size_(size) {}

Mapping::Mapping(Bytes size, Sparse) : size_(size) {
    for (std::int64_t at = kQuietBegin; at + size.value <= kQuietEnd && !unreserved_;
         at += round_up(size.value, kClaimStep)) {
        data_ = reinterpret_cast<std::byte*>(at);
        unreserved_ = map_exactly(data_, kGrain, PROT_NONE);
    }
    // A host with fewer address bits has no quiet stretch.
    if (!unreserved_) data_ = map_pages(nullptr, size, PROT_NONE);
}

Mapping::~Mapping() { munmap(data_, length_of(size_)); }

void Mapping::open(Range part) const {
    if (!unreserved_) return clear(part);
    if (!map_exactly(data_ + part.begin.value, part.size(), kReadAndWrite)) throw std::bad_alloc();
}

void Mapping::close(Range part) const {
    if (!unreserved_) {
        map_pages(data_ + part.begin.value, part.size(), PROT_NONE, MAP_FIXED);
    } else if (munmap(data_ + part.begin.value, length_of(part.size())) != 0) {
        throw std::bad_alloc();
    }
}

void Mapping::clear(Range part) const { map_pages(data_ + part.begin.value, part.size(), kReadAndWrite, MAP_FIXED); }

bool Mapping::share_pattern(Range part, std::byte pattern) const {
    // A process can have some 65,000 mappings.
    constexpr std::int64_t kMostPieces = 2048;
    const Bytes piece(round_up(divide_up(part.size().value, kMostPieces), 4 * kGrain.value));
    rlimit file_size{};
    if (getrlimit(RLIMIT_FSIZE, &file_size) != 0 || file_size.rlim_cur < length_of(piece)) return false;

    const std::vector<std::byte> bytes(length_of(piece), pattern);
    const int file = memfd_create("ascsim-pattern", MFD_CLOEXEC);
    if (file < 0) return false;
    bool shared = write(file, bytes.data(), bytes.size()) == piece.value;
    for (Address at = part.begin; shared && at < part.end; at = at + piece) {
        shared = mmap(data_ + at.value, length_of(std::min(piece, part.end - at)), kReadAndWrite,
                      MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, file, 0) != MAP_FAILED;
    }
    ::close(file);
    if (!shared) clear(part);
    return shared;
}

void Mapping::will_fill(Range part) const {
    constexpr std::int64_t kHugePage = 2 << 20;
    const auto start = reinterpret_cast<std::int64_t>(data_ + part.begin.value);
    const std::int64_t begin = round_up(start, kHugePage);
    const std::int64_t end = (start + part.size().value) / kHugePage * kHugePage;
    if (begin < end) madvise(reinterpret_cast<void*>(begin), static_cast<std::size_t>(end - begin), MADV_HUGEPAGE);
}

}  // namespace ascsim
