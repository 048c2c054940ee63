// The tensors, scalars, arrays and lists that are alive. A handle is the address of its object.
#pragma once

#include <any>
#include <cstdint>
#include <memory>
#include <string>

#include "sim/include/vendor/aclnn/acl_meta.h"

namespace ascsim {

enum class AclnnKind : std::uint8_t { Tensor, TensorList, Scalar, ScalarList, IntArray, FloatArray, BoolArray };

/// A call that the runtime refuses with an error code.
struct AclnnRefusal {
    int code = ACLNN_ERR_PARAM_INVALID;
    std::string message;
};

void keep_aclnn_object(const void* handle, std::any object);
const std::any* kept_aclnn_object(const void* handle);
void forget_aclnn_object(const void* handle);

template <class Object, class... Arguments>
Object* make_aclnn_object(const Arguments&... arguments) {
    const auto made = std::make_shared<Object>(arguments...);
    keep_aclnn_object(made.get(), made);
    return made.get();
}

/// Null unless the handle is a living object of its type. It outlives the program's destroying it.
template <class Object>
std::shared_ptr<Object> aclnn_object(const Object* handle) {
    const auto* const found = std::any_cast<std::shared_ptr<Object>>(kept_aclnn_object(handle));
    return found == nullptr ? nullptr : *found;
}

}  // namespace ascsim
