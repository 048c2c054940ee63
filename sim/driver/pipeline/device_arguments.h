// An entry's arguments in device memory: its tensors, its workspace and its tiling data.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "models/memory/address_space.h"
#include "sim/driver/pipeline/binding.h"

namespace ascsim {

class DeviceArguments {
public:
    struct Settings {
        /// Without values the tensors stay untouched, and so take no host memory.
        bool values = true;
        std::uint64_t seed = 1;
        Bytes system_workspace;
        Bytes user_workspace;
        /// What a program has already put in device memory: tensors by their names, and the kernel's workspace.
        std::map<std::string, Address> placed_tensors;
        std::optional<Address> placed_workspace;
    };

    /// Throws Error if a data file is bad or the device's memory runs out.
    DeviceArguments(AddressSpace& memory, const Binding& binding, const Settings& settings);
    DeviceArguments(const DeviceArguments&) = delete;
    DeviceArguments& operator=(const DeviceArguments&) = delete;

    /// For Launch::arguments.
    const void* pointers() const { return pointers_.data(); }
    void* system_workspace() const { return system_workspace_; }

    const Storage& storage() const { return memory_.storage(); }
    Range range_of(const TensorSpec& tensor) const { return ranges_.at(tensor.name); }
    std::span<std::byte> bytes_of(const TensorSpec& tensor) const;
    /// Where the kernel reports the shapes that depend on its data. Empty if it has none.
    std::span<const std::byte> reported_shapes() const { return reported_shapes_; }
    /// Frees all that it has allocated.
    void release();

private:
    Range allocate(const std::string& name, AllocationRole role, Bytes size);
    void* place(const BoundParameter& parameter);
    void* place_bytes(const std::string& name, std::span<const std::byte> bytes);
    void* place_tensor(const TensorSpec& tensor);
    void fill(const TensorSpec& tensor);
    void preset_tensor(const TensorSpec& tensor, const std::string& number);
    void* place_list(const TensorArgument& list);

    AddressSpace& memory_;
    Settings settings_;
    void* system_workspace_ = nullptr;
    std::span<const std::byte> reported_shapes_;
    std::vector<Address> allocated_;
    /// By the tensors' names.
    std::map<std::string, Range> ranges_;
    std::set<std::string> shared_with_outputs_;
    /// The value of each pointer parameter.
    std::vector<void*> addresses_;
    std::vector<const void*> pointers_;
};

}  // namespace ascsim
