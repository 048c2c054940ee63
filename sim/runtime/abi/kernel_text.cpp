#include "sim/runtime/abi/kernel_text.h"

#include <fmt/core.h>

#include <bit>
#include <cstdio>
#include <cstring>

#include "models/isa/tiny_float.h"

namespace ascsim {
namespace {

using ascsim_abi::Printable;

template <class Value>
std::string c_format(const std::string& specification, Value value) {
    constexpr std::size_t kLongest = 4096;
    std::array<char, kLongest> text{};
    std::snprintf(text.data(), text.size(), specification.c_str(), value);
    return text.data();
}

/// `prefix` is the conversion's percent sign, flags, width and precision.
std::string format_argument(const std::string& prefix, char conversion, const Printable& argument) {
    const auto is = [conversion](std::string_view among) { return among.find(conversion) != std::string_view::npos; };
    const auto integer = static_cast<long long>(argument.bits);
    if (argument.kind == Printable::Text && is("s") && argument.bits != 0) {
        return c_format(prefix + 's', reinterpret_cast<const char*>(argument.bits));
    }
    if (argument.kind == Printable::Real)
        return c_format(prefix + (is("fFeEgGaA") ? conversion : 'f'), std::bit_cast<double>(argument.bits));
    if (is("fFeEgGaA")) return c_format(prefix + conversion, static_cast<double>(integer));
    if (is("c")) return c_format(prefix + 'c', static_cast<int>(integer));
    if (is("ps")) return fmt::format("{:#x}", argument.bits);
    if (!is("uxXo")) return c_format(prefix + "lld", integer);
    const bool narrow = argument.kind == Printable::Integer && argument.bytes < sizeof(std::uint64_t);
    return c_format(prefix + "ll" + conversion,
                    narrow ? static_cast<std::uint32_t>(integer) : static_cast<unsigned long long>(integer));
}

template <class Element>
Element element_at(const std::byte* bytes, std::size_t index) {
    Element value;
    std::memcpy(&value, bytes + index * sizeof(Element), sizeof(Element));
    return value;
}

std::string format_element(const std::byte* bytes, DType type, std::size_t index) {
    if (is_complex(type)) {
        return fmt::format("({}, {})", format_element(bytes, part_of(type), 2 * index),
                           format_element(bytes, part_of(type), 2 * index + 1));
    }
    if (is_tiny_float(type)) {
        const std::size_t bit = index * static_cast<std::size_t>(bits_of(type));
        return fmt::format("{:g}", tiny_to_float(type, element_at<std::uint8_t>(bytes, bit / 8) >> bit % 8));
    }
    switch (type) {
        case DType::Half: return fmt::format("{:f}", half_to_float(element_at<std::uint16_t>(bytes, index)));
        case DType::Bfloat16: return fmt::format("{:f}", bfloat16_to_float(element_at<std::uint16_t>(bytes, index)));
        case DType::Float: return fmt::format("{:f}", element_at<float>(bytes, index));
        case DType::Double: return fmt::format("{:f}", element_at<double>(bytes, index));
        case DType::Int4:
            return std::to_string((((element_at<std::uint8_t>(bytes, index / 2) >> (index % 2 * 4)) & 15) ^ 8) - 8);
        case DType::Int8: return std::to_string(element_at<std::int8_t>(bytes, index));
        case DType::Int16: return std::to_string(element_at<std::int16_t>(bytes, index));
        case DType::Uint16: return std::to_string(element_at<std::uint16_t>(bytes, index));
        case DType::Int32: return std::to_string(element_at<std::int32_t>(bytes, index));
        case DType::Uint32: return std::to_string(element_at<std::uint32_t>(bytes, index));
        case DType::Int64: return std::to_string(element_at<std::int64_t>(bytes, index));
        case DType::Uint64: return std::to_string(element_at<std::uint64_t>(bytes, index));
        default: return std::to_string(element_at<std::uint8_t>(bytes, index));
    }
}

}  // namespace

std::string format_printf(std::string_view format, std::span<const Printable> arguments) {
    std::string text;
    for (std::size_t percent = format.find('%'); percent != std::string_view::npos; percent = format.find('%')) {
        const std::size_t modifiers = format.find_first_not_of("-+ #.0123456789", percent + 1);
        const std::size_t conversion = format.find_first_not_of("hlLzjt", modifiers);
        if (conversion == std::string_view::npos) break;
        text += format.substr(0, percent);
        if (format[conversion] == '%') {
            text += '%';
        } else if (arguments.empty()) {
            text += format.substr(percent, conversion + 1 - percent);
        } else {
            text += format_argument(std::string(format.substr(percent, modifiers - percent)), format[conversion],
                                    arguments.front());
            arguments = arguments.subspan(1);
        }
        format.remove_prefix(conversion + 1);
    }
    return text.append(format);
}

std::string format_elements(const std::byte* bytes, DType type, std::size_t count, std::size_t row) {
    std::string text = row == 0 ? "[" : "[[";
    for (std::size_t index = 0; index < count; ++index) {
        if (index > 0) text += row != 0 && index % row == 0 ? "],\n [" : ", ";
        text += format_element(bytes, type, index);
    }
    return text + (row == 0 ? "]" : "]]");
}

}  // namespace ascsim
