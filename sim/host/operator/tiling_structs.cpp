#include "sim/host/operator/tiling_structs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "sim/base/diagnostic.h"
#include "sim/include/vendor/register/tilingdata_base.h"

namespace ascsim {
namespace {

struct DeclaredField {
    const char* name;
    const char* type;
    std::size_t count;
};

/// Structs are known by the addresses of their names.
struct StructRegistry {
    std::map<const char*, std::vector<DeclaredField>> fields;
    std::map<std::string, const char*> by_key;
    /// From a live struct's bytes to the buffer that they belong in.
    std::map<std::pair<const void*, std::size_t>, void*> mirrors;
};

StructRegistry& struct_registry() {
    static StructRegistry registry;
    return registry;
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

void flush_mirrored_tilings() {
    for (const auto& [data, buffer] : struct_registry().mirrors) std::memmove(buffer, data.first, data.second);
}

}  // namespace ascsim

namespace ascsim_host {

bool DeclareStruct(const char* name) { return ascsim::struct_registry().fields.try_emplace(name).second; }

bool DeclareField(const char* owner, const char* name, const char* type, size_t count) {
    ascsim::struct_registry().fields[owner].push_back({name, type, count});
    return true;
}

bool RegisterStruct(const char* key, const char* name) {
    return ascsim::struct_registry().by_key.emplace(key, name).second;
}

void MirrorTiling(const void* data, size_t bytes, void* buffer) {
    ascsim::struct_registry().mirrors[{data, bytes}] = buffer;
}

void ReleaseTiling(const void* data, size_t bytes) {
    const auto mirror = ascsim::struct_registry().mirrors.extract({data, bytes});
    if (mirror) std::memmove(mirror.mapped(), data, bytes);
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
