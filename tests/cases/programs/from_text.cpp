// A program that compiles a kernel template from text, after a first try that lacks a macro.
#include <cstdio>
#include <vector>

#include "acl/acl.h"
#include "acl/acl_rt_compile.h"

constexpr const char* kSource = R"(#include "kernel_operator.h"
#include "factor.h"
template <typename T>
__global__ __vector__ void store(__gm__ T* to, T value) { to[0] = value * kFactor + TERM; }
)";

int main() {
    const char* header = "constexpr int kFactor = 6;";
    const char* header_name = "factor.h";
    const char* options[] = {"--npu-arch=dav-2201", "-DTERM=100"};
    aclrtcProg program = nullptr;
    aclrtcCreateProg(&program, kSource, "store", 1, &header, &header_name);
    aclrtcAddNameExpr(program, "store<int>");
    const aclError first = aclrtcCompileProg(program, 1, options);  // @first
    size_t size = 0;
    aclrtcGetCompileLogSize(program, &size);
    std::vector<char> bytes(size);
    aclrtcGetCompileLog(program, bytes.data());
    printf("%d %s\n", first, bytes.data());

    aclrtcCompileProg(program, 2, options);
    aclrtcGetBinDataSize(program, &size);
    bytes.resize(size);
    aclrtcGetBinData(program, bytes.data());
    const char* name = nullptr;
    aclrtcGetLoweredName(program, "store<int>", &name);

    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtBinHandle binary = nullptr;
    aclrtFuncHandle function = nullptr;
    aclrtBinaryLoadFromData(bytes.data(), size, nullptr, &binary);
    aclrtBinaryGetFunction(binary, name, &function);
    void* word = nullptr;
    int value = 7;
    aclrtMalloc(&word, sizeof(value), ACL_MEM_MALLOC_HUGE_FIRST);
    void* arguments[] = {&word, &value};
    aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, arguments);
    aclrtSynchronizeStream(nullptr);
    aclrtMemcpy(&value, sizeof(value), word, sizeof(value), ACL_MEMCPY_DEVICE_TO_HOST);
    printf("stored %d\n", value);
    return aclrtBinaryUnLoad(binary) + aclrtcDestroyProg(&program);
}
