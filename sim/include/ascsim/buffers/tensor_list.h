// ListTensorDesc and TensorDesc, which read the descriptor that a kernel gets for a list of tensors.
//
// The descriptor is 64-bit words: the byte offset of the data pointers; for each tensor its rank, in the low half of a
// word, and then its extents; and last the pointers. A scalar has one word in place of extents.
#pragma once

#include "tensor.h"

namespace AscendC {

template <typename T>
class TensorDesc {
public:
    /// Where GetDesc puts the extents.
    ASCSIM_FN void SetShapeAddr(uint64_t* shape) { shape_ = shape; }
    ASCSIM_FN uint64_t GetDim() const { return rank_; }
    ASCSIM_FN uint64_t GetIndex() const { return index_; }
    ASCSIM_FN uint64_t GetShape(uint32_t axis) const { return shape_[axis]; }
    ASCSIM_FN __gm__ T* GetDataPtr() const { return data_; }
    ASCSIM_FN GlobalTensor<T> GetDataObj() const {
        uint64_t elements = 1;
        for (uint64_t axis = 0; axis < rank_; ++axis) elements *= shape_[axis];
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, elements);
        return tensor;
    }

private:
    friend class ListTensorDesc;

    uint64_t rank_ = 0;
    uint64_t index_ = 0;
    uint64_t* shape_ = nullptr;
    T* data_ = nullptr;
};

class ListTensorDesc {
public:
    ListTensorDesc() = default;
    ASCSIM_FN ListTensorDesc(__gm__ void* data, uint32_t length = kUnchecked, uint32_t shapeSize = kUnchecked) {
        Init(data, length, shapeSize);
    }

    /// `length` is the descriptor's bytes and `shapeSize` its tensors. They are only checked.
    ASCSIM_FN void Init(__gm__ void* data, uint32_t length = kUnchecked, uint32_t shapeSize = kUnchecked) {
        words_.SetGlobalBuffer(static_cast<uint64_t*>(data));
        pointers_ = words_.GetValue(0) / sizeof(uint64_t);
        size_ = 0;
        for (uint64_t word = 1; word < pointers_; word = After(word)) ++size_;
        const uint64_t bytes = (pointers_ + size_) * sizeof(uint64_t);
        ascsim_api::hold(ascsim::rules::kListExtent, "ListTensorDesc",
                         (shapeSize == kUnchecked || shapeSize == size_) && length >= bytes,
                         "it has %u tensors in %lu bytes", size_, bytes);
    }

    ASCSIM_FN uint32_t GetSize() const { return size_; }

    template <typename T>
    ASCSIM_FN __gm__ T* GetDataPtr(uint32_t index) const {
        ascsim_api::hold(ascsim::rules::kListIndex, "ListTensorDesc", index < size_,
                         "there is no tensor %u in a list of %u", index, size_);
        return reinterpret_cast<T*>(words_.GetValue(pointers_ + index));
    }

    template <typename T>
    ASCSIM_FN void GetDesc(TensorDesc<T>& desc, uint32_t index) const {
        desc.data_ = GetDataPtr<T>(index);
        desc.index_ = index;
        uint64_t word = 1;
        for (uint32_t skipped = 0; skipped < index; ++skipped) word = After(word);
        desc.rank_ = static_cast<uint32_t>(words_.GetValue(word));
        ascsim_api::hold(ascsim::rules::kShapeAddress, "GetDesc", desc.shape_ != nullptr || desc.rank_ == 0);
        for (uint64_t axis = 0; axis < desc.rank_; ++axis) desc.shape_[axis] = words_.GetValue(word + 1 + axis);
    }

private:
    static constexpr uint32_t kUnchecked = 0xffffffff;

    /// Where the next tensor's rank is. The chip computes that from a rank that all tensors share, so this takes no
    /// time.
    ASCSIM_FN uint64_t After(uint64_t word) const {
        const auto rank = static_cast<uint32_t>(reinterpret_cast<const uint64_t*>(words_.raw.address)[word]);
        return word + 1 + (rank == 0 ? 1 : rank);
    }

    GlobalTensor<uint64_t> words_;
    /// The position of the first data pointer.
    uint64_t pointers_ = 0;
    uint32_t size_ = 0;
};

}  // namespace AscendC
