// What the front end calls for a __ubuf__ array that a function declares, and for a __ubuf__ pointer made from a
// number.
#pragma once

#include "ascsim/vector/issue.h"

namespace ascsim_api {

/// The host's pointer for an offset in UB. One that is a pointer already stays as it is.
ASCSIM_FN uint64_t ub_address(uint64_t number) {
    const Tensor start = ub_from(0);
    return number > UINT32_MAX ? number : reinterpret_cast<uint64_t>(ascsim_pointer(&start)) + number;
}

// The device compiler gives each array a place of its own, which TPipe then keeps clear of. Ours lie below the reserved
// top of UB instead. A global is a core's own, and only a kernel with such an array has these.
inline int64_t ub_array_floor = AscendC::TMP_UB_OFFSET;
template <typename Declaration>
inline void* ub_array_place = nullptr;

template <typename Declaration>
struct UbArray {
    template <typename T, size_t length>
    using Of = T[length];

    template <typename T, size_t length>
    ASCSIM_FN operator Of<T, length>&() const {
        void*& place = ub_array_place<Declaration>;
        if (place == nullptr) {
            ub_array_floor = (ub_array_floor - int64_t{sizeof(T) * length}) & -int64_t{AscendC::ONE_BLK_SIZE};
            if (ub_array_floor < 0) unsupported("a total of __ubuf__ arrays that reaches the reserved top of UB");
            const Tensor start = ub_from(ub_array_floor);
            place = ascsim_pointer(&start);
        }
        return *static_cast<Of<T, length>*>(place);
    }
};

/// Each declaration passes a lambda, whose type is its own.
template <typename Declaration>
ASCSIM_FN UbArray<Declaration> ub_array(Declaration /*lambda*/) {
    return {};
}

}  // namespace ascsim_api
