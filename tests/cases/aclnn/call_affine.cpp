// Calls Affine through aclnn, in the way that its argument names. not linted: it needs the generated header.
#include <stdio.h>
#include <string.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_affine.h"
#include "upload.h"

aclTensor* Vector(void* data, int64_t count, aclDataType type = ACL_FLOAT, int64_t stride = 1, int64_t offset = 0) {
    return aclCreateTensor(&count, 1, type, &stride, offset, ACL_FORMAT_ND, &count, 1, data);
}

void Show(void* device) {
    float y[3];
    aclrtSynchronizeDevice();
    aclrtMemcpy(y, sizeof y, device, sizeof y, ACL_MEMCPY_DEVICE_TO_HOST);
    printf("y %g %g %g\n", y[0], y[1], y[2]);
}

int main(int, char** argv) {
    const auto is = [&](const char* way) { return strcmp(argv[1], way) == 0; };
    aclInit(nullptr);
    aclrtSetDevice(0);
    const float a[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float b[] = {0, 10, 20, 30, 40, 50, 60, 70};
    const float zeros[3] = {};
    const int64_t window[] = {1, is("refused") ? 0 : is("overrun") ? 500 : 2};
    int32_t two = 2;
    void* out = Upload(zeros);
    const aclTensor* rows[] = {Vector(Upload(a), 8), Vector(Upload(b), 8)};
    const aclTensorList* xs = aclCreateTensorList(rows, 2);
    const aclScalar* factor = aclCreateScalar(&two, ACL_INT32);
    const aclIntArray* array = aclCreateIntArray(window, 2);
    aclTensor* y = Vector(out, 3);
    if (is("described")) {
        const int64_t dims[] = {1, 3};
        const aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT, 2, dims, ACL_FORMAT_ND);
        const aclDataBuffer* buffer = aclCreateDataBuffer(out, aclGetTensorDescSize(desc));
        int64_t last = 0;
        aclGetTensorDescDimV2(desc, 1, &last);
        printf("%d of %zu bytes\n", int(last), aclGetDataBufferSizeV2(buffer));
        y = aclCreateTensor(dims, aclGetTensorDescNumDims(desc), aclGetTensorDescType(desc), nullptr, 0,
                            aclGetTensorDescFormat(desc), dims, 2, aclGetDataBufferAddr(buffer));
        aclDestroyDataBuffer(buffer);
        aclDestroyTensorDesc(desc);
    }
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;

    if (is("refused")) {
        const auto code = [&](const aclScalar* scalar, const aclTensor* result) {
            printf("%d ",
                   aclnnAffineGetWorkspaceSize(xs, scalar, array, nullptr, 0, nullptr, result, &size, &executor));
        };
        code(nullptr, y);
        code(factor, Vector(out, 3, ACL_INT32));
        code(factor, Vector(out, 2, ACL_FLOAT, 2));
        code(factor, y);
        return 0;
    }
    char down[] = "down";
    if (is("views")) {
        aclnnAffineTensorGetWorkspaceSize(xs, factor, Vector(Upload(window), 2, ACL_INT64),
                                          Vector(Upload(b), 3, ACL_FLOAT, -3, 7), 0.5, down, y, &size, &executor);
    } else {
        aclnnAffineGetWorkspaceSize(xs, factor, array, nullptr, 0.5, nullptr, y, &size, &executor);
    }
    if (is("repeated")) aclSetAclOpExecutorRepeatable(executor);
    void* workspace = nullptr;
    aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    aclnnAffine(workspace, size, executor, nullptr);
    Show(out);
    if (is("repeated") || is("reused")) {
        aclSetInputTensorAddr(executor, 1, const_cast<aclTensor*>(rows[1]), Upload(a));
        aclnnAffine(workspace, size, executor, nullptr);  // @again
        Show(out);
    }
    aclDestroyAclOpExecutor(executor);
    return aclDestroyTensorList(xs) + aclDestroyScalar(factor) + aclDestroyIntArray(array) + aclDestroyTensor(y);
}
