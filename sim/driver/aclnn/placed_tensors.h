// Where a launch finds the program's own tensors. A view that is not contiguous is copied to memory of its own, and
// back.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/driver/aclnn/call_run.h"
#include "sim/include/ascsim/host/opdev/tensor.h"

namespace ascsim {

class PlacedTensors {
public:
    /// Throws AclnnRefusal for a tensor that is not in device memory.
    PlacedTensors(const AclnnCall& call, AddressSpace& memory);

    const std::map<std::string, Address>& addresses() const { return addresses_; }
    bool has_copies() const { return !copies_.empty(); }
    /// Copies the outputs back, and frees the copies.
    void finish();

private:
    struct Copy {
        const aclTensor& view;
        aclTensor copy;
        bool output;
    };

    void place(const std::string& name, const aclTensor& view, bool output);

    AddressSpace& memory_;
    std::map<std::string, Address> addresses_;
    std::vector<Copy> copies_;
};

}  // namespace ascsim
