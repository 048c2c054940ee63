#include <cstdio>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/pad.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/slice.h"
#include "aclnn_kernels/transdata.h"
#include "aclnn_kernels/transpose.h"
#include "aclnn_scale.h"
#include "opdev/data_type_utils.h"
#include "opdev/framework_op.h"
#include "opdev/make_op_executor.h"
#include "opdev/shape_utils.h"

namespace l0op {

const aclTensor* BroadcastTo(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor);
const aclTensor* Fill(const aclTensor* dims, const aclTensor* value, const aclIntArray* shape, aclOpExecutor* executor);
const aclTensor* OnesLike(const aclTensor* x, aclOpExecutor* executor);
const aclTensor* SqueezeNd(const aclTensor* x, int64_t dim, aclOpExecutor* executor);
const aclTensor* UnsqueezeNd(const aclTensor* x, int64_t dim, aclOpExecutor* executor);
aclTensor* ConcatD(const aclTensorList* inputs, int64_t dim, aclOpExecutor* executor);
const aclTensorList* SplitV(const aclTensor* x, const aclIntArray* sizes, int64_t dim, aclOpExecutor* executor);

static const aclTensor* Move(const aclTensor* x, const string& way, aclOpExecutor* executor) {
    const auto list = [&](op::FVector<int64_t> values) {
        return executor->AllocIntArray(values.data(), values.size());
    };
    const auto blocks = [&](op::Format plain, op::Format blocked) {
        return TransData(ReFormat(Reshape(x, list({1, -1, 1, 3}), executor), plain, executor), blocked, 1, executor);
    };
    if (way == "transpose") return Transpose(x, list({-1, 0}), executor);
    if (way == "slice") return Slice(x, list({0, 1}), list({2, -1}), executor);
    if (way == "broadcast") return BroadcastTo(UnsqueezeNd(x, 1, executor), list({2, 2, 3}), executor);
    if (way == "squeeze")
        return Transpose(SqueezeNd(UnsqueezeNd(x, -1, executor), 2, executor), list({1, 0}), executor);
    if (way == "pad") return Pad(x, executor->ConvertToTensor(list({0, 0, 1, 2}), ge::DT_INT32), executor);
    if (way == "ones") return OnesLike(x, executor);
    if (way == "fill")
        return Fill(x, executor->ConvertToTensor(executor->AllocScalar(-2.75), ge::DT_INT8), list({3}), executor);
    if (way == "upload") return op::CopyToNpu(executor->ConvertToTensor(list({7, 300}), ge::DT_UINT8), executor);
    if (way == "split") {
        const aclTensorList& parts = *SplitV(x, list({2, 1}), 1, executor);
        const aclTensor* swapped[] = {parts[1], parts[0]};
        return ConcatD(executor->AllocTensorList(swapped, 2), -1, executor);
    }
    if (way == "nz") return TransData(x, ge::FORMAT_FRACTAL_NZ, 1, executor);
    if (way == "5hd") return blocks(ge::FORMAT_NCHW, ge::FORMAT_NC1HWC0);
    return TransData(blocks(ge::FORMAT_NCHW, ge::FORMAT_FRACTAL_Z), ge::FORMAT_NCHW, 1, executor);
}

}  // namespace l0op

aclnnStatus aclnnMoveGetWorkspaceSize(const aclTensor* x, const char* way, aclTensor* out, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
    auto made = CREATE_EXECUTOR();
    const aclTensor* moved = l0op::Move(x, way, made.get());
    printf("%s %s", way, op::ToString(moved->GetStorageShape()).GetString());
    const op::Shape flat{min(moved->Size(), out->Numel())};
    moved = l0op::Cast(l0op::ReFormat(made->CreateView(moved, flat, 0), ge::FORMAT_ND), ge::DT_FLOAT, made.get());
    l0op::ViewCopy(moved, made->CreateView(out, flat, 0), made.get());
    *workspaceSize = made->GetWorkspaceSize();
    made.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

void aclnnShowRules() {
    using namespace ge;
    const op::DataType pairs[][2] = {{DT_UINT8, DT_INT8},   {DT_BOOL, DT_UINT8},       {DT_INT64, DT_FLOAT16},
                                     {DT_BF16, DT_FLOAT16}, {DT_DOUBLE, DT_COMPLEX64}, {DT_BF16, DT_COMPLEX32},
                                     {DT_INT32, DT_FLOAT},  {DT_UINT32, DT_INT8}};
    for (const auto& pair : pairs) printf("%s ", op::ToString(op::PromoteType(pair[0], pair[1])).GetString());
    op::Shape shape;
    const bool fits = op::BroadcastInferShape({4, 1, 3}, {5, 1}, shape);
    printf("\nshapes %d %s %d\n", fits, op::ToString(shape).GetString(), op::CheckBroadcastShape({2, 3}, {2}));
    printf("casts %d%d%d\n", op::CanCast(DT_INT32, DT_FLOAT16), op::CanCast(DT_FLOAT, DT_INT64),
           op::CanCast(DT_INT8, DT_BOOL));
    const double large = 70000.5;
    const aclScalar scalar(&large, DT_DOUBLE);
    printf("scalar %d %d%d%d\n", scalar.ToInt32(), scalar.CheckOverflows<op::fp16_t>(), scalar.CheckOverflows<float>(),
           scalar.CheckOverflows<int16_t>());
}
