// Passes tensors of 8- and 4-bit floats through aclnn. The bytes are 0x31, 0x32 and so on.
// not linted: it needs the generated header.
#include <cstdio>
#include <numeric>
#include <vector>

#include "acl/acl.h"
#include "aclnn_widen.h"

namespace {

aclTensor* tensor_of(aclDataType type, size_t bytes, void*& data) {
    const int64_t shape[] = {4, 16};
    const int64_t strides[] = {16, 1};
    aclrtMalloc(&data, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    return aclCreateTensor(shape, 2, type, strides, 0, ACL_FORMAT_ND, shape, 2, data);
}

void widen(aclDataType type, size_t bytes) {
    void* device[3] = {};
    aclTensor* tensors[] = {tensor_of(type, bytes, device[0]), tensor_of(ACL_FLOAT, 256, device[1]),
                            tensor_of(type, bytes, device[2])};
    std::vector<uint8_t> given(bytes), same(bytes);
    std::iota(given.begin(), given.end(), 0x31);
    aclrtMemcpy(device[0], bytes, given.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    void* workspace = nullptr;
    aclnnWidenGetWorkspaceSize(tensors[0], tensors[1], tensors[2], &size, &executor);
    if (size > 0) aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    aclnnWiden(workspace, size, executor, nullptr);
    aclrtSynchronizeDevice();
    float values[2] = {};
    aclrtMemcpy(values, sizeof values, device[1], sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    aclrtMemcpy(same.data(), bytes, device[2], bytes, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%g %g %s\n", values[0], values[1], same == given ? "same" : "changed");
    for (aclTensor* tensor : tensors) aclDestroyTensor(tensor);
    for (void* data : device) aclrtFree(data);
    if (size > 0) aclrtFree(workspace);
}

}  // namespace

int main() {
    aclInit(nullptr);
    aclrtSetDevice(0);
    widen(ACL_FLOAT8_E4M3FN, 64);
    widen(ACL_FLOAT4_E2M1, 32);
    aclrtResetDevice(0);
    aclFinalize();
    return 0;
}
