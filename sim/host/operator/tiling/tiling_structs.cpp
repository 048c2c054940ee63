#include "sim/host/operator/tiling/tiling_structs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/base/diagnostic.h"
#include "sim/host/operator/tiling/tiling_copies.h"
#include "sim/include/vendor/register/tilingdata_base.h"

namespace ascsim {
namespace {

struct DeclaredField {
    const char* name;
    const char* type;
    std::size_t count;
    std::size_t element_bytes;
};

/// Structs are known by the addresses of their names.
struct StructRegistry {
    std::map<const char*, std::vector<DeclaredField>> fields;
    std::map<std::string, const char*> by_key;
    /// From a live struct to the buffer that its bytes belong in.
    std::map<const optiling::TilingDef*, void*> mirrors;
};

StructRegistry& struct_registry() {
    static StructRegistry registry;
    return registry;
}

constexpr std::size_t kStructAlignment = 8;

std::size_t aligned_to(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

std::size_t host_size_of(const char* name) {
    std::size_t size = sizeof(optiling::TilingDef);
    for (const DeclaredField& field : struct_registry().fields[name]) {
        size = aligned_to(size, std::min(field.element_bytes, kStructAlignment));
        size += field.element_bytes * std::max<std::size_t>(field.count, 1);
    }
    return size;
}

/// A number, or a struct of the high-level API, whose fields are taken to be words.
void append_plain(std::string_view value, std::string& bytes) {
    const std::size_t step = value.size() > kStructAlignment ? sizeof(std::uint32_t) : value.size();
    for (std::size_t at = 0; at < value.size(); at += step) bytes += saved_value(value.substr(at, step));
}

/// Appends a struct as the kernel lays it out. Host and kernel align fields alike, and every struct to 8 bytes; they
/// differ in that each of the host's own structs starts with a TilingDef.
void append_struct(const char* name, const char* object, std::string& bytes) {
    const std::size_t start = bytes.size();
    std::size_t at = sizeof(optiling::TilingDef);
    for (const DeclaredField& field : struct_registry().fields[name]) {
        const std::size_t alignment = std::min(field.element_bytes, kStructAlignment);
        at = aligned_to(at, alignment);
        bytes.resize(aligned_to(bytes.size(), alignment));
        const bool is_own = struct_registry().fields.contains(field.type);
        for (std::size_t index = 0; index < std::max<std::size_t>(field.count, 1); ++index) {
            if (is_own) {
                append_struct(field.type, object + at, bytes);
            } else {
                append_plain({object + at, field.element_bytes}, bytes);
            }
            at += field.element_bytes;
        }
    }
    // A struct with no fields takes room too.
    bytes.resize(aligned_to(std::max(bytes.size(), start + 1), kStructAlignment));
}

std::string kernel_bytes(const optiling::TilingDef& tiling) {
    std::string bytes;
    append_struct(tiling.GetTilingClassName(), reinterpret_cast<const char*>(&tiling), bytes);
    return bytes;
}

class StructWriter {
public:
    explicit StructWriter(const std::vector<std::string>& left_out) : written_(left_out.begin(), left_out.end()) {}

    /// After the structs that it holds. A number, or a struct of the high-level API, needs no declaration.
    void declare(const char* name) {
        const auto found = struct_registry().fields.find(name);
        if (found == struct_registry().fields.end() || !written_.insert(name).second) return;
        std::string members;
        for (const DeclaredField& field : found->second) {
            declare(field.type);
            const std::string extent = field.count == 0 ? "" : fmt::format("[{}]", field.count);
            members += fmt::format("    {} {}{}{{}};\n", field.type, field.name, extent);
        }
        text_ += fmt::format("struct alignas(8) {} {{\n{}}};\n", name, members);
    }

    const std::string& text() const { return text_; }

private:
    std::set<std::string> written_;
    std::string text_;
};

bool is_key_of(std::string_view key, const std::string& operator_type) {
    if (!key.starts_with(operator_type + "_")) return key == operator_type;
    return key.find_first_not_of("0123456789", operator_type.size() + 1) == std::string_view::npos;
}

}  // namespace

KernelStructs kernel_structs(const std::string& operator_type, std::uint64_t key,
                             const std::vector<std::string>& kernels_own) {
    const std::map<std::string, const char*>& by_key = struct_registry().by_key;
    auto chosen = by_key.find(fmt::format("{}_{}", operator_type, key));
    if (chosen == by_key.end()) chosen = by_key.find(operator_type);

    StructWriter writer(kernels_own);
    for (const auto& [registered_as, name] : by_key) {
        if (is_key_of(registered_as, operator_type)) writer.declare(name);
    }
    return {writer.text(), chosen == by_key.end() ? "" : chosen->second};
}

bool is_in_mirrored_tiling(const void* address) {
    return std::ranges::any_of(struct_registry().mirrors, [&](const auto& mirror) {
        const std::uintptr_t offset =
            reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(mirror.first);
        return offset < host_size_of(mirror.first->GetTilingClassName());
    });
}

void flush_mirrored_tilings() {
    for (const auto& [tiling, buffer] : struct_registry().mirrors) tiling->SaveToBuffer(buffer, SIZE_MAX);
    forget_tiling_copies();
}

}  // namespace ascsim

namespace optiling {

TilingDef::TilingDef(const TilingDef& original) : ascsimStruct_(original.ascsimStruct_) {
    ascsim_host::TilingCopied(this, &original, ascsim::host_size_of(ascsimStruct_));
}

TilingDef& TilingDef::operator=(const TilingDef& original) {
    if (this == &original) return *this;
    ascsim_host::TilingEnded(this, ascsim::host_size_of(ascsimStruct_));
    ascsimStruct_ = original.ascsimStruct_;
    ascsim_host::TilingCopied(this, &original, ascsim::host_size_of(ascsimStruct_));
    return *this;
}

TilingDef::~TilingDef() {
    if (const auto mirror = ascsim::struct_registry().mirrors.extract(this))
        std::ranges::copy(ascsim::kernel_bytes(*this), static_cast<char*>(mirror.mapped()));
    ascsim_host::TilingEnded(this, ascsim::host_size_of(ascsimStruct_));
}

size_t TilingDef::GetDataSize() const { return ascsim::kernel_bytes(*this).size(); }

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) const {
    const std::string bytes = ascsim::kernel_bytes(*this);
    ascsim_host::SaveTiling(buffer, capacity, bytes.data(), bytes.size());
}

void TilingDef::SetDataPtr(void* buffer) { ascsim::struct_registry().mirrors[this] = buffer; }

}  // namespace optiling

namespace ascsim_host {

bool DeclareStruct(const char* name) { return ascsim::struct_registry().fields.try_emplace(name).second; }

bool DeclareField(const char* owner, const char* name, const char* type, size_t count, size_t bytes) {
    ascsim::struct_registry().fields[owner].push_back({name, type, count, bytes});
    return true;
}

bool RegisterStruct(const char* key, const char* name) {
    return ascsim::struct_registry().by_key.emplace(key, name).second;
}

void NotSupported(const char* what) {
    throw ascsim::Error(ascsim::Code::Unsupported, fmt::format("{} is not supported", what));
}

void SaveTiling(void* buffer, size_t capacity, const void* data, size_t bytes) {
    if (bytes > capacity) {
        throw ascsim::Error(
            ascsim::Code::TilingFailed,
            fmt::format("SaveToBuffer was given room for {} bytes, but the struct has {}", capacity, bytes));
    }
    std::memmove(buffer, data, bytes);
}

}  // namespace ascsim_host
