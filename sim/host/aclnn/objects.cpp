#include "sim/host/aclnn/objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <any>
#include <map>

#include "sim/host/acl/program_host.h"
#include "sim/host/operator/data_types.h"
#include "sim/include/ascsim/host/opdev/tensor.h"

namespace ascsim {
namespace {

/// Each holds a shared pointer.
std::map<const void*, std::any> living_objects;

template <class Object, class Element>
Object* add_elements(const Element* elements, std::uint64_t count) {
    return elements == nullptr && count > 0 ? nullptr : make_aclnn_object<Object>(elements, count);
}

/// Calls `use` with the object, or refuses the call.
template <class Object, class Use>
aclnnStatus with_object(std::string_view call, const Object* handle, bool has_result, const Use& use) {
    const ProgramHost::Access host;
    if (handle == nullptr || !has_result)
        return host->refuse(ACLNN_ERR_PARAM_NULLPTR, fmt::format("{} is given a null pointer", call));
    const std::shared_ptr<Object> object = aclnn_object(handle);
    if (!object) {
        return host->refuse(ACLNN_ERR_PARAM_INVALID,
                            fmt::format("{} is given an object that was destroyed or never created", call));
    }
    use(*object);
    return ACLNN_SUCCESS;
}

template <class Object>
aclnnStatus destroy_object(std::string_view call, const Object* handle) {
    if (handle == nullptr) return ACLNN_SUCCESS;
    return with_object(call, handle, true, [](const Object& object) {
        if constexpr (std::is_same_v<Object, aclTensorList> || std::is_same_v<Object, aclScalarList>) {
            for (std::uint64_t i = 0; i < object.Size(); ++i) forget_aclnn_object(object[i]);
        }
        forget_aclnn_object(&object);
    });
}

template <class Object, class Result, class Query>
aclnnStatus query_object(std::string_view call, const Object* handle, Query query, Result* result) {
    return with_object(call, handle, result != nullptr,
                       [&](const Object& object) { *result = std::invoke(query, object); });
}

template <class Extents>
aclnnStatus tensor_extents(std::string_view call, const aclTensor* tensor, const Extents& (aclTensor::*query)() const,
                           std::int64_t** extents, std::uint64_t* count) {
    return with_object(call, tensor, extents != nullptr && count != nullptr, [&](const aclTensor& object) {
        op::Strides values;
        if constexpr (std::is_same_v<Extents, op::Shape>) {
            values = op::ToShapeVector((object.*query)());
        } else {
            values = (object.*query)();
        }
        *count = values.size();
        *extents = new std::int64_t[*count];
        std::ranges::copy(values, *extents);
    });
}

}  // namespace

void keep_aclnn_object(const void* handle, std::any object) {
    const ProgramHost::Access host;
    living_objects[handle] = std::move(object);
}

const std::any* kept_aclnn_object(const void* handle) {
    const ProgramHost::Access host;
    const auto found = living_objects.find(handle);
    return found == living_objects.end() ? nullptr : &found->second;
}

void forget_aclnn_object(const void* handle) { living_objects.erase(handle); }

}  // namespace ascsim

using namespace ascsim;

// aclnn has no state of its own to set up.
aclnnStatus aclnnInit(const char* /*configPath*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

void aclTensor::InitTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorDataAddr) {
    op::ToShape(viewDims, viewDimsNum, view_shape_);
    op::ToContiguousStrides(view_shape_, strides_);
    if (stride != nullptr) strides_.assign(stride, stride + view_shape_.GetDimNum());
    op::ToShape(storageDims, storageDims == nullptr ? 0 : storageDimsNum, storage_shape_);
    original_shape_ = storage_shape_;
    offset_ = offset;
    type_ = op::ToOpDataType(dataType);
    view_format_ = storage_format_ = original_format_ = op::ToOpFormat(format);
    if (!storage) storage = std::make_shared<aclStorage>();
    storage->SetAddr(tensorDataAddr);
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                          const int64_t* stride, int64_t offset, aclFormat format, const int64_t* storageDims,
                          uint64_t storageDimsNum, void* tensorData) {
    return with_object(__func__, tensor, viewDims != nullptr || viewDimsNum == 0, [&](aclTensor& object) {
        object.InitTensor(viewDims, viewDimsNum, dataType, stride, offset, format, storageDims, storageDimsNum,
                          tensorData);
    });
}

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData) {
    if ((viewDims == nullptr && viewDimsNum > 0) || viewDimsNum > op::MAX_DIM_NUM) return nullptr;
    auto* const tensor = make_aclnn_object<aclTensor>();
    tensor->InitTensor(viewDims, viewDimsNum, dataType, stride, offset, format, storageDims, storageDimsNum,
                       tensorData);
    return tensor;
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
    if (value == nullptr || simulator_type(op::ToOpDataType(dataType)) == DType::None) return nullptr;
    return make_aclnn_object<aclScalar>(value, op::ToOpDataType(dataType));
}
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) { return add_elements<aclIntArray>(value, size); }
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
    return add_elements<aclFloatArray>(value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) { return add_elements<aclBoolArray>(value, size); }
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
    return add_elements<aclTensorList>(value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
    return add_elements<aclScalarList>(value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy_object(__func__, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy_object(__func__, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return destroy_object(__func__, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return destroy_object(__func__, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return destroy_object(__func__, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return destroy_object(__func__, array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return destroy_object(__func__, array); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
    return tensor_extents(__func__, tensor, &aclTensor::GetViewShape, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
    return tensor_extents(__func__, tensor, &aclTensor::GetStorageShape, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
    return tensor_extents(__func__, tensor, &aclTensor::GetViewStrides, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
    return query_object(__func__, tensor, &aclTensor::GetViewOffset, offset);
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
    return query_object(
        __func__, tensor, [](const aclTensor& one) { return op::ToAclFormat(one.GetViewFormat()); }, format);
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
    return query_object(
        __func__, tensor, [](const aclTensor& one) { return op::ToAclDataType(one.GetDataType()); }, dataType);
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
    return query_object(__func__, tensor, &aclTensor::GetStorageAddr, addr);
}
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
    return with_object(__func__, tensor, true, [&](const aclTensor& object) { object.SetStorageAddr(addr); });
}
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* /*executor*/, size_t /*irIndex*/, size_t relativeIndex,
                                    aclTensorList* tensors, void* addr) {
    std::uint64_t size = 0;
    if (const aclnnStatus status = query_object(__func__, tensors, &aclTensorList::Size, &size)) return status;
    if (relativeIndex < size) return aclSetRawTensorAddr((*tensors)[relativeIndex], addr);
    return ProgramHost::Access()->refuse(
        ACLNN_ERR_PARAM_INVALID,
        fmt::format("{} is given the position {} in a list of {}", __func__, relativeIndex, size));
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
    return query_object(__func__, array, &aclIntArray::Size, size);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
    return query_object(__func__, array, &aclFloatArray::Size, size);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
    return query_object(__func__, array, &aclBoolArray::Size, size);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
    return query_object(__func__, tensorList, &aclTensorList::Size, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
    return query_object(__func__, scalarList, &aclScalarList::Size, size);
}
