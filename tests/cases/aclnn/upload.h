// Puts an array into new device memory.
#pragma once

#include "acl/acl.h"

template <typename T, int N>
void* Upload(const T (&values)[N]) {
    void* device = nullptr;
    aclrtMalloc(&device, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(device, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
    return device;
}
