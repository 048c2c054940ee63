#include "sim/data/data_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/data/callers_memory.h"
#include "sim/data/fit.h"
#include "sim/data/lazy_bytes.h"
#include "sim/data/npy.h"

namespace ascsim {
namespace {

/// Holds no descriptor between reads, since a tensor list can have more files than a process may keep open.
class FileBytes {
public:
    explicit FileBytes(DataFile file) : file_(std::move(file)), memory_(CallersMemory::described_by(file_.path)) {
        struct stat status {};
        if (stat(file_.path.c_str(), &status) != 0) throw unreadable(std::strerror(errno));
        if (!S_ISREG(status.st_mode)) throw unreadable("it is not a file");
        size_ = memory_ ? memory_->size() : status.st_size;
    }

    std::int64_t size() const { return size_; }

    std::string start(std::size_t most) const {
        std::string bytes(std::min(most, static_cast<std::size_t>(size_)), '\0');
        read_directly(0, std::as_writable_bytes(std::span(bytes)));
        return bytes;
    }

    /// Small reads are served from a window of the file.
    void read(std::int64_t offset, std::int64_t size, std::byte* out) {
        constexpr std::int64_t kWindowBytes = 1 << 18;
        if (size >= kWindowBytes) return read_directly(offset, {out, static_cast<std::size_t>(size)});
        if (offset < window_offset_ || offset + size > window_offset_ + std::ssize(window_)) {
            window_offset_ = offset;
            window_.resize(static_cast<std::size_t>(std::min(kWindowBytes, size_ - offset)));
            read_directly(offset, window_);
        }
        std::copy_n(window_.data() + (offset - window_offset_), size, out);
    }

    Error unreadable(std::string_view reason) const {
        return file_.place.error(fmt::format("cannot read {}: {}", file_.title, reason));
    }

private:
    void read_directly(std::int64_t offset, std::span<std::byte> out) const {
        if (memory_) {
            if (!memory_->read(offset, out)) throw unreadable(std::strerror(errno));
            return;
        }
        const int descriptor = open(file_.path.c_str(), O_RDONLY | O_CLOEXEC);
        if (descriptor < 0) throw unreadable(std::strerror(errno));
        const char* failure = nullptr;
        while (!out.empty() && failure == nullptr) {
            const ssize_t got = pread(descriptor, out.data(), out.size(), offset);
            if (got == 0) failure = "it became shorter during the run";
            if (got < 0 && errno != EINTR) failure = std::strerror(errno);
            if (got <= 0) continue;
            offset += got;
            out = out.subspan(static_cast<std::size_t>(got));
        }
        close(descriptor);
        if (failure != nullptr) throw unreadable(failure);
    }

    DataFile file_;
    std::optional<CallersMemory> memory_;
    std::int64_t size_ = 0;
    std::vector<std::byte> window_;
    std::int64_t window_offset_ = 0;
};

std::string describe_array(DType type, const std::vector<std::int64_t>& shape, std::int64_t elements) {
    return fmt::format("{} {}, {} bytes", run_file_name(type), format_shape(shape), size_of(type, elements).value);
}

/// A flat file fits any shape of its size, and so does one that splits or joins axes. One with the same number of
/// axes but other extents is most likely transposed.
bool shapes_agree(std::vector<std::int64_t> a, std::vector<std::int64_t> b) {
    std::erase(a, 1);
    std::erase(b, 1);
    return a == b || a.size() != b.size();
}

/// The type as which a tensor reads the elements of a .npy file.
DType reading_type(DType stored, DType tensor) {
    if (tensor == DType::Bfloat16 && (stored == DType::Uint16 || stored == DType::Int16)) return DType::Bfloat16;
    return is_tiny_float(tensor) && stored == DType::Uint8 ? tensor : stored;
}

bool may_fill(DType stored, DType tensor) {
    if (tensor == DType::Bool) return bits_of(stored) == 8;
    return stored == tensor || stored == numpy_type(tensor) || (stored == DType::Bool && bits_of(tensor) == 8);
}

Elements byte_swapped(Elements source) {
    const DType type = source.dtype;
    return {type, [from = std::move(source)](std::int64_t first, std::int64_t count, std::byte* out) {
                const std::int64_t width = element_bytes(part_of(from.dtype));
                from.read(first, count, out);
                for (std::int64_t at = 0; at < count * element_bytes(from.dtype); at += width)
                    std::reverse(out + at, out + at + width);
            }};
}

/// From the first axis fastest to the last axis fastest. The data is loaded at the first read.
Elements axes_reversed(Elements source, const NpyHeader& header) {
    const DType type = source.dtype;
    const std::int64_t width = element_bytes(type);
    const LazyBytes loaded(header.elements * width, [from = std::move(source), total = header.elements](
                                                        std::byte* out) { from.read(0, total, out); });
    return {type, [loaded, header, width](std::int64_t first, std::int64_t count, std::byte* out) {
                const std::byte* const stored = loaded.get();
                for (std::int64_t i = 0; i < count; ++i) {
                    std::int64_t rest = first + i;
                    std::int64_t position = 0;
                    for (auto extent = header.shape.rbegin(); extent != header.shape.rend(); ++extent) {
                        position = position * *extent + rest % *extent;
                        rest /= *extent;
                    }
                    std::copy_n(stored + position * width, width, out + i * width);
                }
            }};
}

Elements elements_from(const FileBytes& bytes, std::int64_t start, DType type) {
    return unpack(type, [own = bytes, start](std::int64_t offset, std::int64_t size, std::byte* out) mutable {
        own.read(start + offset, size, out);
    });
}

NpyHeader read_whole_header(const FileBytes& bytes) {
    NpyHeader header;
    try {
        header = parse_npy_header(bytes.start(kMaxNpyHeaderBytes));
    } catch (const std::invalid_argument& error) {
        throw bytes.unreadable(error.what());
    }
    const std::int64_t promised = size_of(header.dtype, header.elements).value;
    if (bytes.size() - header.offset != promised) {
        throw bytes.unreadable(fmt::format("its header declares {} bytes of data, but {} bytes follow", promised,
                                           bytes.size() - header.offset));
    }
    return header;
}

Elements open_npy(const FileBytes& bytes, const DataFile& file, const TensorSpec& tensor, DataUse use) {
    const NpyHeader header = read_whole_header(bytes);
    const DType type = reading_type(header.dtype, tensor.dtype);
    const bool shape_fits = header.elements == tensor.elements() && shapes_agree(header.shape, tensor.shape);
    if (!shape_fits || (use == DataUse::Contents && !may_fill(type, tensor.dtype)) ||
        (is_complex(type) && !is_complex(tensor.dtype))) {
        throw file.place.error(fmt::format("{} is {}, but the tensor is {}", file.title,
                                           describe_array(header.dtype, header.shape, header.elements),
                                           describe_array(tensor.dtype, tensor.shape, tensor.elements())),
                               shape_fits ? "change the tensor's dtype, or convert the array with astype" : "");
    }
    Elements elements = elements_from(bytes, header.offset, type);
    if (header.big_endian) elements = byte_swapped(std::move(elements));
    if (header.fortran_order && header.shape.size() > 1) elements = axes_reversed(std::move(elements), header);
    if (is_complex(tensor.dtype) && !is_complex(type)) elements = converted(std::move(elements), DType::Complex128);
    if (use != DataUse::Computed) require_fit(elements, tensor, file.title, file.place);
    return use == DataUse::Contents ? converted(std::move(elements), tensor.dtype) : elements;
}

}  // namespace

bool has_npy_extension(const std::filesystem::path& path) { return to_lower(path.extension().string()) == ".npy"; }

Elements open_data_file(const DataFile& file, const TensorSpec& tensor, DataUse use) {
    const FileBytes bytes(file);
    const bool fits = bytes.size() == tensor.size().value;
    const std::string start = bytes.start(kNpyMagic.size());
    if (has_npy_extension(file.path) || (start == kNpyMagic && !is_callers_array(file.path)))
        return open_npy(bytes, file, tensor, use);
    if (fits) {
        require_fit(elements_from(bytes, 0, tensor.dtype), tensor, file.title, file.place);
        return elements_from(bytes, 0, tensor.dtype);
    }

    const bool other_dtype = tensor.elements() > 0 && bytes.size() > 0 && bytes.size() % tensor.elements() == 0 &&
                             bytes.size() / tensor.elements() <= 8;
    throw file.place.error(
        fmt::format("{} has {} bytes, but the tensor is {}", file.title, bytes.size(),
                    describe_array(tensor.dtype, tensor.shape, tensor.elements())),
        other_dtype ? fmt::format("was it written with a dtype of {} bits?", 8 * bytes.size() / tensor.elements())
                    : "");
}

void write_npy(const std::filesystem::path& path, const TensorSpec& tensor, Elements elements) {
    constexpr std::int64_t kElementsPerWrite = 1 << 17;
    const DType type = numpy_type(elements.dtype);
    const Elements stored = converted(std::move(elements), type);
    AtomicFile file(path);
    file.write(format_npy_header(type, tensor.shape));
    std::string piece;
    for_each_chunk(tensor.elements(), kElementsPerWrite, [&](std::int64_t first, std::int64_t count) {
        piece.resize(static_cast<std::size_t>(count * element_bytes(type)));
        stored.read(first, count, std::as_writable_bytes(std::span(piece)).data());
        file.write(piece);
    });
    file.commit();
}

}  // namespace ascsim
