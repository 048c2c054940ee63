#include "sim/data/npy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <stdexcept>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// The header is a Python literal: {'descr': '<f2', 'fortran_order': False, 'shape': (8, 2048), }
class LiteralScanner {
public:
    explicit LiteralScanner(std::string_view text) : rest_(text) {}

    bool accept(std::string_view token) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) fail();
    }

    std::string_view string() {
        const char quote = accept("'") ? '\'' : '"';
        if (quote == '"') expect("\"");
        const std::size_t end = rest_.find(quote);
        if (end == std::string_view::npos) fail();
        return std::exchange(rest_, rest_.substr(end + 1)).substr(0, end);
    }

    std::int64_t extent() {
        rest_ = trim(rest_);
        std::int64_t value = 0;
        const auto result = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (result.ec != std::errc() || value < 0) fail();
        rest_.remove_prefix(static_cast<std::size_t>(result.ptr - rest_.data()));
        // Python 2 marked long integers.
        accept("L");
        return value;
    }

    /// Steps to the next item of a bracketed list, whose last item may have a comma after it.
    bool another(std::string_view closer, bool first) {
        if (accept(closer)) return false;
        if (!first) expect(",");
        return !accept(closer);
    }

    [[noreturn]] static void fail() { throw std::invalid_argument("its header is damaged"); }

private:
    std::string_view rest_;
};

void read_npy_type(LiteralScanner& scanner, NpyHeader& header) {
    if (scanner.accept("[")) throw std::invalid_argument("it holds records, not numbers");
    const std::string_view descr = scanner.string();
    header.big_endian = descr.starts_with('>');
    const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
    const auto* found = std::ranges::find(kDTypeRows, code == "V1" || code == "f1" ? "u1" : code, &DTypeRow::npy_code);
    if (code.empty() || found == std::end(kDTypeRows))
        throw std::invalid_argument(fmt::format("no tensor has its dtype, '{}'", to_utf8(descr.substr(0, 16))));
    header.dtype = found->type;
}

void read_npy_shape(LiteralScanner& scanner, NpyHeader& header) {
    constexpr std::size_t kMaxAxes = 64;
    constexpr double kMaxElements = 0x1p56;
    double product = 1;
    scanner.expect("(");
    while (scanner.another(")", header.shape.empty())) {
        const std::int64_t extent = header.shape.emplace_back(scanner.extent());
        product *= static_cast<double>(std::max<std::int64_t>(extent, 1));
        if (header.shape.size() > kMaxAxes || product > kMaxElements)
            throw std::invalid_argument("its shape is impossibly large");
        header.elements *= extent;
    }
}

void read_npy_dictionary(std::string_view text, NpyHeader& header) {
    LiteralScanner scanner(text);
    std::set<std::string_view> keys;
    scanner.expect("{");
    while (scanner.another("}", keys.empty())) {
        const std::string_view key = scanner.string();
        scanner.expect(":");
        if (!keys.insert(key).second) LiteralScanner::fail();
        if (key == "descr") {
            read_npy_type(scanner, header);
        } else if (key == "shape") {
            read_npy_shape(scanner, header);
        } else if (key == "fortran_order") {
            header.fortran_order = scanner.accept("True");
            if (!header.fortran_order) scanner.expect("False");
        } else {
            LiteralScanner::fail();
        }
    }
    if (keys.size() != 3) LiteralScanner::fail();
}

std::string join_extents(const std::vector<std::int64_t>& shape) {
    std::vector<std::string> extents;
    extents.reserve(shape.size());
    for (const std::int64_t extent : shape) extents.push_back(std::to_string(extent));
    return join(extents);
}

}  // namespace

NpyHeader parse_npy_header(std::string_view bytes) {
    constexpr std::size_t kLengthOffset = 8;
    if (bytes.starts_with("PK")) throw std::invalid_argument("it is an archive; save the array alone, with numpy.save");
    if (!bytes.starts_with(kNpyMagic)) throw std::invalid_argument("it does not start with a .npy header");
    if (bytes.size() < kLengthOffset + 4) throw std::invalid_argument("its header is truncated");
    const int version = static_cast<unsigned char>(bytes[kNpyMagic.size()]);
    if (version < 1 || version > 3) throw std::invalid_argument(fmt::format("format version {} is unknown", version));

    const std::size_t start = kLengthOffset + (version == 1 ? 2 : 4);
    std::size_t length = 0;
    for (std::size_t byte = start; byte-- > kLengthOffset;)
        length = length << 8 | static_cast<unsigned char>(bytes[byte]);
    if (start + length > kMaxNpyHeaderBytes)
        throw std::invalid_argument(fmt::format("its header is over the limit of {} bytes", kMaxNpyHeaderBytes));
    if (start + length > bytes.size()) throw std::invalid_argument("its header is truncated");

    NpyHeader header{.offset = static_cast<std::int64_t>(start + length)};
    read_npy_dictionary(bytes.substr(start, length), header);
    return header;
}

std::string format_npy_header(DType type, const std::vector<std::int64_t>& shape) {
    constexpr std::size_t kPrefixBytes = 10;
    constexpr std::size_t kAlignment = 64;
    const std::string_view code = row_of(type).npy_code;
    std::string text =
        fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}", bits_of(type) == 8 ? '|' : '<',
                    code, join_extents(shape), shape.size() == 1 ? "," : "");
    text.append(kAlignment - 1 - (kPrefixBytes + text.size()) % kAlignment, ' ').push_back('\n');
    return std::string(kNpyMagic) +
           std::string{1, 0, static_cast<char>(text.size() & 0xff), static_cast<char>(text.size() >> 8)} + text;
}

std::string format_shape(const std::vector<std::int64_t>& shape) { return fmt::format("[{}]", join_extents(shape)); }

}  // namespace ascsim
