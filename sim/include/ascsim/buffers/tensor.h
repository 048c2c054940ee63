// LocalTensor and GlobalTensor: typed views of a simulated memory.
#pragma once

#include "ascsim/buffers/address.h"
#include "ascsim/core/refusals.h"
#include "ascsim/core/rules.h"
#include "ascsim/core/traits.h"
#include "ascsim/rules/core_rules.h"

namespace AscendC {

struct ShapeInfo {
    ShapeInfo() = default;
    ASCSIM_FN ShapeInfo(uint8_t dims, const uint32_t sizes[], uint8_t originalDims, const uint32_t originalSizes[],
                        DataFormat format)
        : shapeDim(dims), originalShapeDim(originalDims), dataFormat(format) {
        for (int i = 0; i < dims && i < K_MAX_DIM; ++i) shape[i] = sizes[i];
        for (int i = 0; i < originalDims && i < K_MAX_DIM; ++i) originalShape[i] = originalSizes[i];
    }
    ASCSIM_FN ShapeInfo(uint8_t dims, const uint32_t sizes[], DataFormat format = DataFormat::ND)
        : ShapeInfo(dims, sizes, dims, sizes, format) {}

    uint8_t shapeDim = 0;
    uint8_t originalShapeDim = 0;
    uint32_t shape[K_MAX_DIM] = {};
    uint32_t originalShape[K_MAX_DIM] = {};
    DataFormat dataFormat = DataFormat::ND;
};

ASCSIM_FN uint64_t GetShapeSize(const ShapeInfo& info) {
    uint64_t size = 1;
    for (int i = 0; i < info.shapeDim; ++i) size *= info.shape[i];
    return size;
}

}  // namespace AscendC

namespace ascsim_api {

/// What both kinds of tensor share, whatever their element type.
class TensorBase {
public:
    ASCSIM_FN void SetShapeInfo(const AscendC::ShapeInfo& info) { shapeInfo_ = info; }
    ASCSIM_FN AscendC::ShapeInfo GetShapeInfo() const { return shapeInfo_; }

    Tensor raw = {};
    AscendC::ShapeInfo shapeInfo_ = kNoShape;

protected:
    ASCSIM_FN void BecomeView(const TensorBase& whole, int64_t offset) {
        raw = whole.raw;
        raw.address += offset;
        raw.size = raw.size > offset ? raw.size - offset : 0;
    }

    template <typename T>
    ASCSIM_FN T Load(int64_t index) const {
        T value;
        ascsim_load(&raw, index * kBits<T> / 8, &value, sizeof(T));
        if constexpr (kDType<T> == DType::Int4) {
            value = T(value.storage >> (index % 2 * 4));
        } else if constexpr (kBits<T> == 4) {
            value.data = value.data >> (index % 2 * 4) & 15;
        }
        return value;
    }

    template <typename T>
    ASCSIM_FN void Store(int64_t index, T value) const {
        if constexpr (kBits<T> == 4) {
            const int shift = index % 2 * 4;
            const int pair = (Load<int8_t>(index / 2) & ~(15 << shift)) | (__builtin_bit_cast(uint8_t, value) & 15)
                                                                              << shift;
            value = __builtin_bit_cast(T, static_cast<uint8_t>(pair));
        }
        ascsim_store(&raw, index * kBits<T> / 8, &value, sizeof(T));
    }

private:
    /// Copied, since Clang would clear its arrays with two loops for each view.
    static constexpr AscendC::ShapeInfo kNoShape{};
};

/// A tensor of a TensorTrait keeps one, with its layout.
template <typename T, typename = void>
class WithTrait {};
template <typename T>
class WithTrait<T, std::void_t<typename T::LiteLayoutType>> {
public:
    ASCSIM_FN T& GetTensorTrait() { return trait_; }
    ASCSIM_FN const T& GetTensorTrait() const { return trait_; }
    ASCSIM_FN void SetTensorTrait(const T& newTrait) { trait_ = newTrait; }
    ASCSIM_FN const auto& GetLayout() const { return trait_.GetLayout(); }
    ASCSIM_FN const auto& GetShape() const { return GetLayout().GetShape(); }
    ASCSIM_FN const auto& GetStride() const { return GetLayout().GetStride(); }

private:
    T trait_;
};

}  // namespace ascsim_api

namespace AscendC {

template <typename T>
class LocalTensor : public ascsim_api::TensorBase, public ascsim_api::WithTrait<T> {
public:
    using PrimType = PrimT<T>;

    LocalTensor() = default;
    /// A tensor that the kernel places itself, `addr` bytes into a memory.
    ASCSIM_FN LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize) {
        const int64_t bytes = (tileSize * kBits + 7) / 8;
        raw = {
            addr, addr, bytes, static_cast<uint32_t>(bytes), 0, ascsim_api::space_of(pos), static_cast<uint8_t>(pos)};
    }
    template <typename Trait = T, typename = typename Trait::LiteType>
    ASCSIM_FN explicit LocalTensor(uint32_t addr) : LocalTensor(Trait::tPos, addr, Trait().GetLayout().GetSize()) {}
    template <typename Layout>
    ASCSIM_FN LocalTensor(uint32_t addr, const Layout& layout) : LocalTensor(T::tPos, addr, layout.GetSize()) {
        if constexpr (std::is_same_v<Layout, typename T::LiteLayoutType>) this->SetTensorTrait(layout);
    }

    /// As in `dst = src0 + src1`.
    template <typename Expression, typename = decltype(Expression::relation)>
    ASCSIM_FN void operator=(const Expression& expression) const {
        expression.assign_to(*this);
    }

    ASCSIM_FN PrimType GetValue(uint32_t index) const { return Load<PrimType>(index); }
    template <typename Value>
    ASCSIM_FN void SetValue(uint32_t index, Value value) const {
        Store(index, static_cast<PrimType>(value));
    }
    ASCSIM_FN __ubuf__ PrimType& operator()(uint32_t index) const {
        return *static_cast<PrimType*>(ascsim_element(&raw, index * kBits / 8, sizeof(PrimType)));
    }

    ASCSIM_FN LocalTensor operator[](uint32_t offset) const {
        LocalTensor view;
        // The chip's local addresses have 32 bits, so a negative offset reaches back.
        view.BecomeView(*this, static_cast<int32_t>(offset) * kBits / 8);
        view.tag_ = tag_;
        if constexpr (!std::is_same_v<T, PrimType>) view.SetTensorTrait(this->GetTensorTrait());
        return view;
    }
    template <typename U>
    ASCSIM_FN LocalTensor<U> ReinterpretCast() const {
        LocalTensor<U> view;
        view.raw = raw;
        return view;
    }
    template <typename U>
    ASCSIM_FN void SetAddrWithOffset(LocalTensor<U>& src, uint32_t offset) {
        BecomeView(src, offset * ascsim_api::kBits<U> / 8);
    }

    ASCSIM_FIELD(TBuffAddr, address_, address_field, SetAddr);
    ASCSIM_FN TBuffAddr& address_field() { return reinterpret_cast<TBuffAddr&>(raw); }
    ASCSIM_FN const TBuffAddr& address_field() const { return reinterpret_cast<const TBuffAddr&>(raw); }
    ASCSIM_FN void SetAddr(const TBuffAddr& bufferAddr) { raw = bufferAddr.raw; }
    /// `bufferSize` elements, `bufferOffset` bytes into the memory that address_.logicPos names, now or later.
    ASCSIM_FN void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize) {
        const TPosition position = raw.space == ascsim_abi::Space::None ? TPosition::VECCALC : TPosition(raw.position);
        raw = LocalTensor(position, bufferOffset, bufferSize).raw;
    }
    ASCSIM_FN TBufHandle GetBufferHandle() const { return ascsim_api::handle_of(raw); }

    ASCSIM_FN uint32_t GetSize() const { return static_cast<uint32_t>(raw.size * 8 / kBits); }
    ASCSIM_FN void SetSize(uint32_t size) { raw.size = size * kBits / 8; }
    ASCSIM_FN uint32_t GetLength() const { return static_cast<uint32_t>(raw.size); }
    ASCSIM_FN void SetBufferLen(uint32_t bytes) { raw.size = bytes; }
    ASCSIM_FN int32_t GetPosition() const { return raw.position; }
    ASCSIM_FN uint64_t GetPhyAddr(uint32_t offset = 0) const {
        return reinterpret_cast<uint64_t>(ascsim_pointer(&raw)) + offset * kBits / 8;
    }
    ASCSIM_FN void SetUserTag(TTagType tag) { tag_ = tag; }
    ASCSIM_FN TTagType GetUserTag() const { return tag_; }

    /// A block to a row.
    ASCSIM_FN void Print(uint32_t len) const {
        const ascsim_abi::Operand whole{&raw, ascsim_api::kDType<T>, 1, 8};
        ascsim_dump(&whole, 0, len, ONE_BLK_SIZE * 8 / kBits);
    }
    ASCSIM_FN void Print() const { Print(GetSize()); }

private:
    static constexpr int64_t kBits = ascsim_api::kBits<T>;

    TTagType tag_ = 0;
};

template <typename T>
class GlobalTensor : public ascsim_api::TensorBase, public ascsim_api::WithTrait<T> {
public:
    using PrimType = PrimT<T>;

    ASCSIM_FN void SetGlobalBuffer(__gm__ PrimType* buffer) {
        const auto address = reinterpret_cast<int64_t>(buffer);
        raw = {address, address, 0, 0, 0, ascsim_abi::Space::Gm, raw.position};
        ascsim_bound_global(&raw);
    }
    ASCSIM_FN void SetGlobalBuffer(__gm__ PrimType* buffer, uint64_t bufferSize) {
        const auto address = reinterpret_cast<int64_t>(buffer);
        raw = {address,     address, static_cast<int64_t>(bufferSize) * kBits / 8, 0, 0, ascsim_abi::Space::Gm,
               raw.position};
    }

    ASCSIM_FIELD(PrimType*, address_, address_field, move_to);
    ASCSIM_FIELD(PrimType*, oriAddress_, address_field, move_to);
    ASCSIM_FIELD(uint64_t, bufferSize_, GetSize, resize);
    ASCSIM_FIELD(CacheMode, cacheMode_, cache_hint, SetL2CacheHint);
    ASCSIM_FN __gm__ PrimType* address_field() const { return GetPhyAddr(0); }
    ASCSIM_FN void move_to(__gm__ PrimType* buffer) {
        raw.address = raw.origin = reinterpret_cast<int64_t>(buffer);
        raw.space = ascsim_abi::Space::Gm;
    }
    ASCSIM_FN void resize(uint64_t elements) {
        raw.size = static_cast<int64_t>(elements) * kBits / 8;
        raw.capacity = 0;
    }
    ASCSIM_FN CacheMode cache_hint() const {
        return raw.position != 0 ? CacheMode::CACHE_MODE_DISABLE : CacheMode::CACHE_MODE_NORMAL;
    }
    /// It moves the tensor on by `offset` elements, and keeps its size.
    ASCSIM_FN void SetAddr(uint64_t offset) { raw.address += static_cast<int64_t>(offset * kBits) / 8; }

    ASCSIM_FN PrimType GetValue(uint64_t index) const { return Load<std::remove_cv_t<PrimType>>(index); }
    ASCSIM_FN void SetValue(uint64_t index, PrimType value) const { Store(index, value); }
    ASCSIM_FN __gm__ PrimType& operator()(uint64_t index) const {
        return *static_cast<PrimType*>(ascsim_element(&raw, static_cast<int64_t>(index) * kBits / 8, sizeof(PrimType)));
    }

    ASCSIM_FN GlobalTensor operator[](uint64_t offset) const {
        GlobalTensor view;
        view.BecomeView(*this, static_cast<int64_t>(offset * kBits) / 8);
        if constexpr (!std::is_same_v<T, PrimType>) view.SetTensorTrait(this->GetTensorTrait());
        return view;
    }
    template <typename U>
    ASCSIM_FN GlobalTensor<U> ReinterpretCast() const {
        GlobalTensor<U> view;
        view.raw = raw;
        return view;
    }

    ASCSIM_FN uint64_t GetSize() const {
        if (raw.capacity != 0) ascsim_size_unset(&raw);
        return static_cast<uint64_t>(raw.size * 8 / kBits);
    }
    ASCSIM_FN const __gm__ PrimType* GetPhyAddr() const { return GetPhyAddr(0); }
    ASCSIM_FN __gm__ PrimType* GetPhyAddr(uint64_t offset) const {
        return reinterpret_cast<PrimType*>(raw.address + static_cast<int64_t>(offset * kBits) / 8);
    }
    template <CacheRwMode rwMode = CacheRwMode::RW>
    ASCSIM_FN void SetL2CacheHint(CacheMode mode) {
        raw.position = mode == CacheMode::CACHE_MODE_DISABLE ? 1 : 0;
    }

private:
    static constexpr int64_t kBits = ascsim_api::kBits<T>;
};

}  // namespace AscendC
