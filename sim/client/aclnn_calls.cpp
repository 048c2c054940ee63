// aclnn's objects in a library's caller. They live in the device's process.
#include "sim/client/forward.h"
#include "sim/include/ascsim/host/aclnn_call.h"

namespace ascsim {
namespace {

/// The function gives an array in the device's process, and the caller must get one of its own.
aclnnStatus forward_extents(const char* call, const aclTensor* tensor, int64_t** extents, uint64_t* count) {
    const auto turn = Connection::get().lock();
    const aclnnStatus status = forward(call, tensor, extents, count);
    if (status != ACLNN_SUCCESS) return status;
    void* const theirs = std::exchange(*extents, new int64_t[*count]);
    return forward("ascsim_device_take_extents", theirs, FilledBytes{*extents, *count * sizeof(int64_t)}, *count);
}

}  // namespace
}  // namespace ascsim

using ascsim::array_of;
using ascsim::forward;

aclnnStatus aclnnInit(const char* configPath) { return forward(__func__, configPath); }
aclnnStatus aclnnFinalize() { return forward(__func__); }

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData) {
    return forward<aclTensor*>(__func__, array_of(viewDims, viewDimsNum), viewDimsNum, dataType,
                               array_of(stride, viewDimsNum), offset, format, array_of(storageDims, storageDimsNum),
                               storageDimsNum, tensorData);
}
aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                          const int64_t* stride, int64_t offset, aclFormat format, const int64_t* storageDims,
                          uint64_t storageDimsNum, void* tensorData) {
    return forward(__func__, tensor, array_of(viewDims, viewDimsNum), viewDimsNum, dataType,
                   array_of(stride, viewDimsNum), offset, format, array_of(storageDims, storageDimsNum), storageDimsNum,
                   tensorData);
}
aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
    return forward<aclScalar*>(__func__, ascsim::SentBytes{value, aclDataTypeSize(dataType)}, dataType);
}
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
    return forward<aclIntArray*>(__func__, array_of(value, size), size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
    return forward<aclFloatArray*>(__func__, array_of(value, size), size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
    return forward<aclBoolArray*>(__func__, array_of(value, size), size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
    return forward<aclTensorList*>(__func__, array_of(value, size), size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
    return forward<aclScalarList*>(__func__, array_of(value, size), size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return forward(__func__, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return forward(__func__, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return forward(__func__, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return forward(__func__, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return forward(__func__, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return forward(__func__, array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return forward(__func__, array); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
    return ascsim::forward_extents(__func__, tensor, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
    return ascsim::forward_extents(__func__, tensor, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
    return ascsim::forward_extents(__func__, tensor, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) { return forward(__func__, tensor, offset); }
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) { return forward(__func__, tensor, format); }
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
    return forward(__func__, tensor, dataType);
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) { return forward(__func__, tensor, addr); }
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) { return forward(__func__, tensor, addr); }
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex,
                                    aclTensorList* tensors, void* addr) {
    return forward(__func__, executor, irIndex, relativeIndex, tensors, addr);
}
aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) { return forward(__func__, array, size); }
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) { return forward(__func__, array, size); }
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) { return forward(__func__, array, size); }
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
    return forward(__func__, tensorList, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
    return forward(__func__, scalarList, size);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) { return forward(__func__, executor); }
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) { return forward(__func__, executor); }
aclnnStatus ascsim_aclnn_launch(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {
    return forward(__func__, workspace, workspaceSize, executor, stream);
}
