#include "sim/host/operator/data_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"
#include "sim/config/run_spec.h"

namespace ascsim {
namespace {

struct TypeCode {
    ge::DataType code;
    const char* name;
    int bits;
};

struct FormatCode {
    ge::Format code;
    const char* macro;

    const char* name() const { return macro + std::string_view("FORMAT_").size(); }
};

#define ASCSIM_TYPE_ROW(name, code, bits) TypeCode{ge::name, #name, bits},
#define ASCSIM_FORMAT_ROW(name, code) FormatCode{ge::name, #name},
constexpr std::array kTypeCodes{ASCSIM_DATA_TYPES(ASCSIM_TYPE_ROW)};
constexpr std::array kFormatCodes{ASCSIM_FORMATS(ASCSIM_FORMAT_ROW)};

#define ASCSIM_FRAMEWORK_TYPE(type, bits, kind, name, run_file_name, npy_code, framework_name) ge::framework_name,
/// In the order of DType.
constexpr std::array kFrameworkTypes{ASCSIM_DTYPES(ASCSIM_FRAMEWORK_TYPE)};

TypeCode type_code_of(ge::DataType type) {
    const auto* found = std::ranges::find(kTypeCodes, type, &TypeCode::code);
    return found == kTypeCodes.end() ? TypeCode{ge::DT_UNDEFINED, "DT_UNDEFINED", 0} : *found;
}

}  // namespace

ge::DataType framework_type(DType type) { return kFrameworkTypes[index_of(type)]; }

DType simulator_type(ge::DataType type) {
    const auto* found = std::ranges::find(kFrameworkTypes, type);
    return found == kFrameworkTypes.end() ? DType::None : static_cast<DType>(found - kFrameworkTypes.begin());
}

std::string type_text(ge::DataType type) {
    const DType ours = simulator_type(type);
    return ours == DType::None ? type_code_of(type).name : std::string(run_file_name(ours));
}

std::string kernel_type_name(ge::DataType type) {
    const DType ours = simulator_type(type);
    if (ours == DType::Int4) return "AscendC::int4b_t";
    return ours == DType::None ? to_lower(type_code_of(type).name).substr(std::string_view("DT_").size())
                               : std::string(name_of(ours));
}

std::string type_code_macros() {
    std::string text;
    for (const TypeCode& type : kTypeCodes) text += fmt::format("#define {} {}\n", type.name, int{type.code});
    for (const FormatCode& format : kFormatCodes)
        text += fmt::format("#define {} {}\n", format.macro, int{format.code});
    return text;
}

}  // namespace ascsim

namespace ge {

int GetSizeByDataType(DataType type) {
    const int bits = ascsim::type_code_of(type).bits;
    if (bits == 0) return -1;
    return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t elements, DataType type) {
    const int bits = ascsim::type_code_of(type).bits;
    return bits == 0 || elements < 0 ? -1 : ascsim::divide_up(elements * bits, 8);
}

const char* GetFormatName(Format format) {
    const auto* found = std::ranges::find(ascsim::kFormatCodes, GetPrimaryFormat(format), &ascsim::FormatCode::code);
    return found == ascsim::kFormatCodes.end() ? "RESERVED" : found->name();
}

std::string TypeUtils::DataTypeToSerialString(DataType type) { return ascsim::type_code_of(type).name; }
std::string TypeUtils::FormatToSerialString(Format format) { return GetFormatName(format); }

DataType TypeUtils::SerialStringToDataType(const std::string& name) {
    const auto* found = std::ranges::find(ascsim::kTypeCodes, name, &ascsim::TypeCode::name);
    return found == ascsim::kTypeCodes.end() ? DT_UNDEFINED : found->code;
}

Format TypeUtils::SerialStringToFormat(const std::string& name) {
    const auto* found = std::ranges::find(ascsim::kFormatCodes, name, &ascsim::FormatCode::name);
    return found == ascsim::kFormatCodes.end() ? FORMAT_RESERVED : found->code;
}

bool TypeUtils::GetDataTypeLength(DataType type, uint32_t& length) {
    const int size = GetSizeByDataType(type);
    if (size > 0) length = static_cast<uint32_t>(size);
    return size > 0;
}

}  // namespace ge
