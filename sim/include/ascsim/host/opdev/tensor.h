// A tensor of an aclnn call: a view of memory that other tensors may share.
#pragma once

#include <memory>

#include "layouts.h"
#include "values.h"

class aclStorage : public op::Object {
public:
    aclStorage() = default;
    explicit aclStorage(bool fromWorkspace) : from_workspace_(fromWorkspace) {}
    explicit aclStorage(void* addr, bool fromWorkspace = false) : address_(addr), from_workspace_(fromWorkspace) {}

    void* GetAddr() const { return address_; }
    void SetAddr(void* addr) { address_ = addr; }
    /// An intermediate result. It has memory only while its executor runs.
    bool IsFromWorkspace() const { return from_workspace_; }
    void SetFromWorkspace(bool fromWorkspace) { from_workspace_ = fromWorkspace; }
    int64_t GetStorageOffset() const { return offset_; }
    void SetStorageOffset(int64_t offset) { offset_ = offset; }
    uint64_t GetWorkspaceOffset() const { return workspace_offset_; }
    void SetWorkspaceOffset(uint64_t offset) { workspace_offset_ = offset; }
    void* GetExtend() const { return extension_; }
    void SetExtend(void* extend) { extension_ = extend; }

    /// The elements of a tensor on the host. Null for one on the device.
    std::shared_ptr<std::vector<unsigned char>> host;

private:
    void* address_ = nullptr;
    bool from_workspace_ = false;
    int64_t offset_ = 0;
    uint64_t workspace_offset_ = 0;
    void* extension_ = nullptr;
};

/// A copy is another view of the same memory.
struct aclTensor : op::Object {
    const op::Shape& GetViewShape() const { return view_shape_; }
    /// The view becomes contiguous.
    void SetViewShape(const op::Shape& shape) { op::ToContiguousStrides(view_shape_ = shape, strides_); }
    const op::Strides& GetViewStrides() const { return strides_; }
    void SetViewStrides(const op::Strides& strides) { strides_ = strides; }
    int64_t GetViewOffset() const { return offset_; }
    void SetViewOffset(int64_t offset) const { offset_ = offset; }
    /// These two are the shapes that a tiling function sees.
    const op::Shape& GetStorageShape() const { return storage_shape_; }
    void SetStorageShape(const op::Shape& shape) const { storage_shape_ = shape; }
    const op::Shape& GetOriginalShape() const { return original_shape_; }
    void SetOriginalShape(const op::Shape& shape) const { original_shape_ = shape; }

    op::Format GetViewFormat() const { return view_format_; }
    void SetViewFormat(op::Format format) { view_format_ = format; }
    op::Format GetStorageFormat() const { return storage_format_; }
    void SetStorageFormat(op::Format format) { storage_format_ = format; }
    op::Format GetOriginalFormat() const { return original_format_; }
    void SetOriginalFormat(op::Format format) { original_format_ = format; }
    op::DataType GetDataType() const { return type_; }
    void SetDataType(op::DataType dataType) { type_ = dataType; }

    int64_t Size() const { return storage_shape_.GetShapeSize(); }
    int64_t Numel() const { return view_shape_.GetShapeSize(); }
    bool IsEmpty() const { return Numel() == 0; }
    op::TensorPlacement GetPlacement() const { return storage->host ? gert::kOnHost : gert::kOnDeviceHbm; }
    /// The view's first element.
    void* GetData() const {
        const int64_t bytes = op::CalcShapeBytes(offset_ + GetStorageOffset(), type_, true);
        return reinterpret_cast<void*>(reinterpret_cast<intptr_t>(GetStorageAddr()) + bytes);
    }
    /// Nothing defines it, so a call is reported as unsupported when it is reached.
    op::Tensor* GetTensor() const;
    ASCSIM_EXPORT ge::AscendString ToString() const;

    const aclStorage* GetStorage() const { return storage.get(); }
    void* GetStorageAddr() const { return storage->GetAddr(); }
    void SetStorageAddr(void* addr) const { storage->SetAddr(addr); }
    int64_t GetStorageOffset() const { return storage->GetStorageOffset(); }
    void SetStorageOffset(int64_t offset) { storage->SetStorageOffset(offset); }
    bool IsFromWorkspace() const { return storage->IsFromWorkspace(); }
    void SetFromWorkspace(bool fromWorkspace) const { storage->SetFromWorkspace(fromWorkspace); }
    uint64_t GetWorkspaceOffset() const { return storage->GetWorkspaceOffset(); }
    void SetWorkspaceOffset(uint64_t offset) const { storage->SetWorkspaceOffset(offset); }
    void* GetExtend() const { return storage->GetExtend(); }
    void SetExtend(void* extend) const { storage->SetExtend(extend); }

    /// These write a tensor on the host, and leave one on the device alone.
    template <class T>
    void SetData(int64_t index, const T value, op::DataType dataType) {
        if (!storage->host) return;
        char* const element = static_cast<char*>(GetStorageAddr()) + op::CalcShapeBytes(index, dataType);
        op::internal::ConvertElements(&value, op::internal::TypeOf<T>(), element, dataType, 1);
    }
    template <class T>
    void SetData(const T* value, uint64_t size, op::DataType dataType) {
        if (storage->host)
            op::internal::ConvertElements(value, op::internal::TypeOf<T>(), GetStorageAddr(), dataType, size);
    }
    void SetBoolData(const bool* value, uint64_t size, op::DataType type) { SetData(value, size, type); }
    void SetIntData(const int64_t* value, uint64_t size, op::DataType type) { SetData(value, size, type); }
    void SetFloatData(const float* value, uint64_t size, op::DataType type) { SetData(value, size, type); }
    void SetFp16Data(const op::fp16_t* value, uint64_t size, op::DataType type) { SetData(value, size, type); }
    void SetBf16Data(const op::bfloat16* value, uint64_t size, op::DataType type) { SetData(value, size, type); }

    ASCSIM_EXPORT void InitTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                                  const int64_t* stride, int64_t offset, aclFormat format, const int64_t* storageDims,
                                  uint64_t storageDimsNum, void* tensorDataAddr);

    std::shared_ptr<aclStorage> storage;

private:
    op::Shape view_shape_;
    op::Strides strides_;
    mutable int64_t offset_ = 0;
    mutable op::Shape storage_shape_;
    mutable op::Shape original_shape_;
    op::Format view_format_ = ge::FORMAT_ND;
    op::Format storage_format_ = ge::FORMAT_ND;
    op::Format original_format_ = ge::FORMAT_ND;
    op::DataType type_ = ge::DT_UNDEFINED;
};
