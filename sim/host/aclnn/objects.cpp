#include "sim/host/aclnn/objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/host/acl/program_host.h"
#include "sim/host/operator/data_types.h"

namespace ascsim {
namespace {

using ObjectKind = AclnnObject::Kind;

std::map<const void*, std::shared_ptr<AclnnObject>> living_objects;

template <class Handle>
Handle* add_object(AclnnObject object) {
    const ProgramHost::Access host;
    const auto made = std::make_shared<AclnnObject>(std::move(object));
    living_objects[made.get()] = made;
    return reinterpret_cast<Handle*>(made.get());
}

template <class Handle>
Handle* add_values(ObjectKind kind, DType type, const void* values, std::uint64_t count) {
    if (type == DType::None || (values == nullptr && count > 0)) return nullptr;
    const auto* first = static_cast<const std::byte*>(values);
    return add_object<Handle>(
        {.kind = kind, .dtype = type, .bytes = {first, first + size_of(type, static_cast<std::int64_t>(count)).value}});
}

template <class Handle, class Member>
Handle* add_list(ObjectKind kind, ObjectKind member_kind, const Member* const* members, std::uint64_t count) {
    if (members == nullptr && count > 0) return nullptr;
    AclnnObject list{kind};
    for (std::uint64_t i = 0; i < count; ++i) list.members.push_back(aclnn_object(members[i], member_kind));
    return add_object<Handle>(std::move(list));
}

/// Calls `use` with the object, or refuses the call.
template <class Use>
aclnnStatus with_object(std::string_view call, const void* handle, ObjectKind kind, bool has_result, const Use& use) {
    const ProgramHost::Access host;
    if (handle == nullptr || !has_result)
        return host->refuse(ACLNN_ERR_PARAM_NULLPTR, fmt::format("{} is given a null pointer", call));
    const std::shared_ptr<AclnnObject> object = aclnn_object(handle, kind);
    if (!object) {
        return host->refuse(ACLNN_ERR_PARAM_INVALID,
                            fmt::format("{} is given an object that was destroyed, or never created", call));
    }
    use(*object);
    return ACLNN_SUCCESS;
}

aclnnStatus destroy_object(std::string_view call, const void* handle, ObjectKind kind) {
    if (handle == nullptr) return ACLNN_SUCCESS;
    return with_object(call, handle, kind, true, [](const AclnnObject& object) {
        for (const auto& member : object.members) living_objects.erase(member.get());
        living_objects.erase(&object);
    });
}

template <class Result, class Field>
aclnnStatus tensor_field(std::string_view call, const aclTensor* tensor, Field AclnnTensor::*field, Result* result) {
    return with_object(call, tensor, ObjectKind::Tensor, result != nullptr,
                       [&](const AclnnObject& object) { *result = object.tensor.*field; });
}

aclnnStatus tensor_extents(std::string_view call, const aclTensor* tensor,
                           std::vector<std::int64_t> AclnnTensor::*field, std::int64_t** extents,
                           std::uint64_t* count) {
    return with_object(call, tensor, ObjectKind::Tensor, extents != nullptr && count != nullptr,
                       [&](const AclnnObject& object) {
                           *count = (object.tensor.*field).size();
                           *extents = new std::int64_t[*count];
                           std::ranges::copy(object.tensor.*field, *extents);
                       });
}

aclnnStatus object_size(std::string_view call, const void* handle, ObjectKind kind, std::uint64_t* size) {
    return with_object(call, handle, kind, size != nullptr, [&](const AclnnObject& object) {
        *size = object.dtype == DType::None
                    ? object.members.size()
                    : object.bytes.size() / static_cast<std::size_t>(size_of(object.dtype).value);
    });
}

}  // namespace

/// ACL and the framework number their types alike.
DType dtype_of(aclDataType type) { return simulator_type(static_cast<ge::DataType>(type)); }

std::int64_t AclnnTensor::elements() const {
    std::int64_t count = 1;
    for (const std::int64_t extent : shape) count *= extent;
    return count;
}

bool AclnnTensor::is_contiguous() const {
    std::int64_t step = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; step *= shape[axis]) {
        if (shape[axis] != 1 && strides[axis] != step) return elements() == 0;
    }
    return true;
}

void AclnnTensor::reshape(std::vector<std::int64_t> extents) {
    shape = std::move(extents);
    strides.assign(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis-- > 1;) strides[axis - 1] = strides[axis] * shape[axis];
}

std::shared_ptr<AclnnObject> aclnn_object(const void* handle, AclnnObject::Kind kind) {
    const ProgramHost::Access host;
    const auto found = living_objects.find(handle);
    return found != living_objects.end() && found->second->kind == kind ? found->second : nullptr;
}

}  // namespace ascsim

using namespace ascsim;

// aclnn has no state of its own to set up.
aclnnStatus aclnnInit(const char* /*configPath*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                          const int64_t* stride, int64_t offset, aclFormat format, const int64_t* storageDims,
                          uint64_t storageDimsNum, void* tensorData) {
    return with_object(__func__, tensor, ObjectKind::Tensor, viewDims != nullptr || viewDimsNum == 0,
                       [&](AclnnObject& object) {
                           object.tensor = {.offset = offset, .type = dataType, .format = format, .data = tensorData};
                           object.tensor.reshape({viewDims, viewDims + viewDimsNum});
                           if (stride != nullptr) object.tensor.strides.assign(stride, stride + viewDimsNum);
                           if (storageDims != nullptr)
                               object.tensor.storage_shape.assign(storageDims, storageDims + storageDimsNum);
                       });
}

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData) {
    if (viewDims == nullptr && viewDimsNum > 0) return nullptr;
    auto* const tensor = add_object<aclTensor>({});
    aclInitTensor(tensor, viewDims, viewDimsNum, dataType, stride, offset, format, storageDims, storageDimsNum,
                  tensorData);
    return tensor;
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
    return add_values<aclScalar>(ObjectKind::Scalar, dtype_of(dataType), value, 1);
}
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
    return add_values<aclIntArray>(ObjectKind::IntArray, DType::Int64, value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
    return add_values<aclFloatArray>(ObjectKind::FloatArray, DType::Float, value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
    return add_values<aclBoolArray>(ObjectKind::BoolArray, DType::Bool, value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
    return add_list<aclTensorList>(ObjectKind::TensorList, ObjectKind::Tensor, value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
    return add_list<aclScalarList>(ObjectKind::ScalarList, ObjectKind::Scalar, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy_object(__func__, tensor, ObjectKind::Tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy_object(__func__, scalar, ObjectKind::Scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) {
    return destroy_object(__func__, array, ObjectKind::IntArray);
}
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) {
    return destroy_object(__func__, array, ObjectKind::FloatArray);
}
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) {
    return destroy_object(__func__, array, ObjectKind::BoolArray);
}
aclnnStatus aclDestroyTensorList(const aclTensorList* array) {
    return destroy_object(__func__, array, ObjectKind::TensorList);
}
aclnnStatus aclDestroyScalarList(const aclScalarList* array) {
    return destroy_object(__func__, array, ObjectKind::ScalarList);
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
    return tensor_extents(__func__, tensor, &AclnnTensor::shape, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
    return tensor_extents(__func__, tensor, &AclnnTensor::storage_shape, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
    return tensor_extents(__func__, tensor, &AclnnTensor::strides, stridesValue, stridesNum);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
    return tensor_field(__func__, tensor, &AclnnTensor::offset, offset);
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
    return tensor_field(__func__, tensor, &AclnnTensor::format, format);
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
    return tensor_field(__func__, tensor, &AclnnTensor::type, dataType);
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
    return tensor_field(__func__, tensor, &AclnnTensor::data, addr);
}
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
    return with_object(__func__, tensor, ObjectKind::Tensor, true,
                       [&](AclnnObject& object) { object.tensor.data = addr; });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
    return object_size(__func__, array, ObjectKind::IntArray, size);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
    return object_size(__func__, array, ObjectKind::FloatArray, size);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
    return object_size(__func__, array, ObjectKind::BoolArray, size);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
    return object_size(__func__, tensorList, ObjectKind::TensorList, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
    return object_size(__func__, scalarList, ObjectKind::ScalarList, size);
}
