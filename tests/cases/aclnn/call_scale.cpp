// Calls the hand-written interface of Scale, in the way that its argument names. not linted: it needs aclnnop/.
#include <stdio.h>

#include <string>
#include <vector>

#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_scale.h"
#include "upload.h"

aclTensor* View(void* data, aclDataType type, std::vector<int64_t> shape, std::vector<int64_t> strides,
                int64_t offset = 0) {
    const int64_t room = 24;
    return aclCreateTensor(shape.data(), shape.size(), type, strides.data(), offset, ACL_FORMAT_ND, &room, 1, data);
}

template <typename T>
void Show(void* device, size_t count) {
    std::vector<T> values(count);
    aclrtSynchronizeDevice();
    aclrtMemcpy(values.data(), count * sizeof(T), device, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST);  // @read
    for (const T value : values) printf(" %g", double(value));
    printf(".\n");
}

int main(int, char** argv) {
    const std::string way = argv[1];
    aclInit(nullptr);
    aclrtSetDevice(0);
    void* const floats = Upload<float, 24>({1, 2, 3, 4, 5, 6});
    void* const out = Upload<float, 24>({});
    aclTensor* x = View(floats, ACL_FLOAT, {2, 3}, {3, 1});
    aclTensor* y = View(out, ACL_FLOAT, {2, 3}, {3, 1});
    float number = -1.5;
    const aclScalar* factor = aclCreateScalar(&number, ACL_FLOAT);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    const auto prepare = [&](const aclScalar* scalar, double shift) {
        return aclnnScaleGetWorkspaceSize(x, scalar, shift, argv[1], y, &size, &executor);
    };
    const auto run = [&, second = &aclnnScale](uint64_t given) {
        void* workspace = nullptr;
        if (size > 0) aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
        return second(workspace, given, executor, nullptr);
    };

    if (way == "rules") {
        aclnnShowRules();
    } else if (way == "helpers") {
        for (const char* helper : {"transpose", "slice", "broadcast", "squeeze", "pad", "ones", "fill", "upload",
                                   "split", "nz", "5hd", "back"}) {
            void* const result = Upload<float, 24>({});
            aclnnMoveGetWorkspaceSize(x, helper, View(result, ACL_FLOAT, {18}, {1}), &size, &executor);
            run(size);
            Show<float>(result, 18);
        }
    } else if (way == "toolkit") {
        const int64_t order[] = {1, 0};
        aclnnPermuteGetWorkspaceSize(x, aclCreateIntArray(order, 2), View(out, ACL_FLOAT, {3, 2}, {2, 1}), &size,
                                     &executor);
        aclnnPermute(nullptr, size, executor, nullptr);
        aclnnCastGetWorkspaceSize(y, ACL_INT64, View(floats, ACL_INT64, {2, 3}, {3, 1}), &size, &executor);
        aclnnCast(nullptr, size, executor, nullptr);
        Show<int64_t>(floats, 6);
    } else if (way == "refused") {
        printf("%d ", prepare(nullptr, 0));
        y = View(out, ACL_FLOAT, {6}, {1});
        printf("%d ", prepare(factor, 0));
        y = x;
        prepare(factor, 1);
        printf("%d ", run(size - 1));
        number = 0;
        prepare(aclCreateScalar(&number, ACL_FLOAT), 0);
        printf("%d\n", run(size));
    } else if (way == "views") {
        x = View(Upload<int16_t, 24>({0, 1, 2, 3, 4, 5, 6}), ACL_INT16, {3, 2}, {1, 3}, 1);
        y = View(out, ACL_INT32, {3, 2}, {4, 2}, 1);
        prepare(factor, 2);
        run(size);
        Show<int32_t>(out, 12);
    } else {
        if (way == "unwritten") y = View(out, ACL_INT32, {2, 3}, {3, 1});
        prepare(factor, way == "overrun" ? 1 : 0);
        if (way == "repeated") aclSetAclOpExecutorRepeatable(executor);
        printf("workspace %d\n", int(size));
        run(size);
        Show<float>(out, 6);
    }
    if (way == "repeated") {
        void* const other = Upload<float, 24>({});
        aclSetInputTensorAddr(executor, 0, x, out);
        aclSetOutputTensorAddr(executor, 0, y, other);
        run(size);
        Show<float>(other, 6);
    }
}
