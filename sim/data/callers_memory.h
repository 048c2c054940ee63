// A large array that stays in the process which has asked for the run. A small file says where it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

namespace ascsim {

class CallersMemory {
public:
    /// Nothing unless the name ends in .ascsim-memory. The file has the process, the address, the size, and 1 if the
    /// array may be written.
    static std::optional<CallersMemory> described_by(const std::filesystem::path& file);

    std::int64_t size() const { return size_; }
    bool writable() const { return writable_; }
    /// These give false and set errno if the system forbids it.
    bool read(std::int64_t offset, std::span<std::byte> out) const;
    bool write(std::int64_t offset, std::span<const std::byte> bytes) const;

private:
    int process_ = 0;
    std::uintptr_t address_ = 0;
    std::int64_t size_ = 0;
    bool writable_ = false;
};

/// Whether a file is such a description, or has an array's bare bytes whatever they look like.
bool is_callers_array(const std::filesystem::path& file);

}  // namespace ascsim
