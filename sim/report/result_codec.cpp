// A RunResult as JSON text: each struct is the array of its members, and each byte of a string is one character.
#include <bit>
#include <tuple>
#include <type_traits>

#include "sim/report/json.h"
#include "sim/report/result.h"

namespace ascsim {
namespace {

// A structured binding must name every member, so a struct that gains one does not compile until it is listed here.
#define ASCSIM_MEMBERS(Type, ...)                         \
    template <class T>                                    \
    requires std::is_same_v<std::remove_const_t<T>, Type> \
    auto members(T& value) {                              \
        auto& [__VA_ARGS__] = value;                      \
        return std::tie(__VA_ARGS__);                     \
    }

ASCSIM_MEMBERS(Range, begin, end)
ASCSIM_MEMBERS(Location, file, line, note)
ASCSIM_MEMBERS(Diagnostic, code, message, hint, locations, severity, count)
ASCSIM_MEMBERS(PipeUsage, busy, queue_full, instructions, moved)
ASCSIM_MEMBERS(Usage, time, overlap, scalar_wait, gm_read, gm_written, pipes)
ASCSIM_MEMBERS(Slice, start, end, pipe, wait, slot, line)
ASCSIM_MEMBERS(Timeline, slices, until, bin, busy)
ASCSIM_MEMBERS(CoreReport, name, kind, pipes, finish, usage, timeline)
ASCSIM_MEMBERS(BlockReport, core, index, usage)
ASCSIM_MEMBERS(LineReport, at, pipe, name, instructions, busy, waiting, moved)
ASCSIM_MEMBERS(BufferReport, space, range, capacity, queue, at)
ASCSIM_MEMBERS(PathShare, resource, at, share)
ASCSIM_MEMBERS(Roofline, unit, operations, gm_bytes, peak_operations_per_us, peak_bytes_per_us, attained)
ASCSIM_MEMBERS(Advice, rule, message, gain, estimated, locations)
ASCSIM_MEMBERS(Analysis, bound, verdict, by_resource, by_line, advice, roofline)
ASCSIM_MEMBERS(LaunchReport, kernel, block_dim, clock_mhz, completed, cycles, overhead, cores, blocks, lines, buffers,
               analysis)
ASCSIM_MEMBERS(OutputReport, name, checked, elements, mismatches, max_abs_error)
ASCSIM_MEMBERS(TraceTotals, events, slices, arrows, cut_at_us)
ASCSIM_MEMBERS(RunResult, status, chip, launches, outputs, diagnostics, notes, trace)

#undef ASCSIM_MEMBERS

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept Wrapped = requires(T quantity) {
    quantity.value + 1;
};
template <class T>
concept Optional = requires(T maybe) {
    maybe.has_value();
};
template <class T>
concept Sequence = requires(T items) {
    items.data();
};

void encode_bytes(const std::string& bytes, std::string& out) {
    constexpr std::string_view kHex = "0123456789abcdef";
    out += '"';
    for (const char character : bytes) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            out += character;
        } else {
            out.append("\\u00").append({kHex[byte / 16], kHex[byte % 16]});
        }
    }
    out += '"';
}

/// The parser gives each character from U+0080 to U+00FF as two bytes.
std::string decode_bytes(const std::string& utf8) {
    std::string bytes;
    for (std::size_t i = 0; i < utf8.size(); ++i) {
        const auto lead = static_cast<unsigned char>(utf8[i]);
        bytes += lead < 0x80 ? utf8[i] : static_cast<char>((lead << 6) | (utf8[++i] & 0x3F));
    }
    return bytes;
}

template <class T>
void encode(const T& value, std::string& out) {
    if constexpr (Whole<T>) {
        out += std::to_string(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, double>) {
        encode(std::bit_cast<std::int64_t>(value), out);
    } else if constexpr (std::is_same_v<T, std::string>) {
        encode_bytes(value, out);
    } else if constexpr (Optional<T>) {
        value ? encode(*value, out) : void(out += "null");
    } else if constexpr (Wrapped<T>) {
        encode(value.value, out);
    } else {
        const auto item = [&](const auto& part) {
            if (out.back() != '[') out += ',';
            encode(part, out);
        };
        out += '[';
        if constexpr (Sequence<T>) {
            for (const auto& part : value) item(part);
        } else {
            std::apply([&](const auto&... parts) { (item(parts), ...); }, members(value));
        }
        out += ']';
    }
}

template <class T>
void decode(const Json& json, T& value) {
    if constexpr (Whole<T>) {
        value = static_cast<T>(json.get<std::int64_t>());
    } else if constexpr (std::is_same_v<T, double>) {
        value = std::bit_cast<double>(json.get<std::int64_t>());
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = decode_bytes(json.get_ref<const std::string&>());
    } else if constexpr (Optional<T>) {
        if (!json.is_null()) decode(json, value.emplace());
    } else if constexpr (Wrapped<T>) {
        decode(json, value.value);
    } else if constexpr (Sequence<T>) {
        if constexpr (requires { value.resize(0); }) value.resize(json.size());
        for (std::size_t i = 0; i < value.size(); ++i) decode(json.at(i), value[i]);
    } else {
        std::size_t next = 0;
        std::apply([&](auto&... parts) { (decode(json.at(next++), parts), ...); }, members(value));
    }
}

}  // namespace

std::string encode_result(const RunResult& result) {
    std::string text;
    encode(result, text);
    return text;
}

std::optional<RunResult> decode_result(std::string_view text) {
    try {
        RunResult result;
        decode(Json::parse(text), result);
        return result;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

}  // namespace ascsim
