// A tensor of the tensor API is a pointer and a layout.
#pragma once

#include "ascsim/c_api/system.h"
#include "ascsim/tensor_api/patterns.h"

namespace AscendC::Te {

namespace Location {
struct GM {};
struct UB {};
struct L1 {};
struct L0A {};
struct L0B {};
struct L0C {};
struct L0ScaleA {};
struct L0ScaleB {};
struct BIAS {};
struct FIXBUF {};
/// In ascsim a pointer's type does not tell its memory. Such a tensor is in the memory that a call expects.
struct Unnamed {};
}  // namespace Location

enum class CacheMode : uint8_t { CACHE_MODE_NORMAL, CACHE_MODE_DISABLE = 4, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT };

/// An index counts elements, also those of 4 bits.
template <typename Place, typename Pointer>
struct HardwareMemPtr {
    using ptrPattern = Place;
    using iterator = Pointer;
    using elementType = std::remove_pointer_t<Pointer>;
    using valueType = std::remove_cv_t<elementType>;
    using reference = elementType&;

    ASCSIM_FN constexpr Pointer Get() const { return address; }
    ASCSIM_FN constexpr reference operator*() const { return *address; }
    ASCSIM_FN constexpr reference operator[](int64_t index) const { return *(*this + index); }
    ASCSIM_FN constexpr HardwareMemPtr operator+(int64_t index) const {
        return {address + (ascsim_api::kBits<valueType> == 4 ? index >> 1 : index), cache};
    }
    ASCSIM_FN constexpr bool operator==(const HardwareMemPtr& other) const { return address == other.address; }
    ASCSIM_FN constexpr bool operator!=(const HardwareMemPtr& other) const { return address != other.address; }
    ASCSIM_FN constexpr bool operator<(const HardwareMemPtr& other) const { return address < other.address; }

    Pointer address = nullptr;
    CacheMode cache = CacheMode::CACHE_MODE_NORMAL;
};

template <typename Place = Location::Unnamed, typename T>
ASCSIM_FN constexpr HardwareMemPtr<Place, T*> MakeMemPtr(T* address) {
    return {address};
}
template <typename Place = void, typename Before, typename Pointer>
ASCSIM_FN constexpr HardwareMemPtr<std::conditional_t<std::is_void_v<Place>, Before, Place>, Pointer> MakeMemPtr(
    HardwareMemPtr<Before, Pointer> pointer) {
    return {pointer.address, pointer.cache};
}
/// `offset` counts bytes from the start of the memory.
template <typename Place, typename T, typename Offset, std::enable_if_t<std::is_integral_v<Offset>, int> = 0>
ASCSIM_FN HardwareMemPtr<Place, T*> MakeMemPtr(Offset offset) {
    const auto word = static_cast<uint64_t>(offset);
    return {reinterpret_cast<T*>(std::is_same_v<Place, Location::UB> ? asc_get_phy_buf_addr(word) : word)};
}

template <typename Iterator>
struct ViewEngine {
    using iterator = Iterator;
    using elementType = typename Iterator::elementType;
    using valueType = typename Iterator::valueType;
    using reference = typename Iterator::reference;

    ASCSIM_FN constexpr ViewEngine(Iterator storage = {}) : begin_(storage) {}
    ASCSIM_FN constexpr const Iterator& Begin() const { return begin_; }
    ASCSIM_FN constexpr Iterator& Begin() { return begin_; }

private:
    Iterator begin_;
};

template <typename EngineType, typename LayoutType>
struct BaseTensor {
    using engineType = EngineType;
    using layoutType = LayoutType;
    using iterator = typename EngineType::iterator;
    using elementType = typename EngineType::elementType;
    using valueType = typename EngineType::valueType;
    using reference = typename EngineType::reference;
    static constexpr int rank = LayoutType::rank;

    ASCSIM_FN constexpr BaseTensor(const EngineType& engine = {}, const LayoutType& layout = {})
        : engine_(engine), layout_(layout) {}

    ASCSIM_FN constexpr const BaseTensor& Tensor() const { return *this; }
    ASCSIM_FN constexpr const EngineType& Engine() const { return engine_; }
    ASCSIM_FN constexpr EngineType& Engine() { return engine_; }
    ASCSIM_FN constexpr const LayoutType& Layout() const { return layout_; }
    ASCSIM_FN constexpr const iterator& Data() const { return engine_.Begin(); }
    ASCSIM_FN constexpr iterator& Data() { return engine_.Begin(); }
    ASCSIM_FN constexpr auto Shape() const { return layout_.Shape(); }
    ASCSIM_FN constexpr auto Stride() const { return layout_.Stride(); }
    ASCSIM_FN constexpr auto Size() const { return layout_.Size(); }
    ASCSIM_FN constexpr auto Capacity() const { return layout_.Capacity(); }
    ASCSIM_FN constexpr void SetL2CacheHint(CacheMode mode) { Data().cache = mode; }

    template <typename C>
    ASCSIM_FN constexpr reference operator[](const C& coord) const {
        return Data()[layout_(coord)];
    }

    /// All that lies behind a coordinate.
    template <typename C>
    ASCSIM_FN constexpr auto operator()(const C& coord) const {
        return Slice(coord, Shape());
    }
    template <typename C0, typename C1, typename... Cs>
    ASCSIM_FN constexpr auto operator()(const C0& c0, const C1& c1, const Cs&... more) const {
        return (*this)(MakeCoord(c0, c1, more...));
    }

    /// `info` is a shape, or a layout whose shape counts. The slice ends where this tensor does.
    template <typename C, typename Info>
    ASCSIM_FN constexpr auto Slice(const C& coord, const Info& info) const {
        if constexpr (IsLayoutV<Info>) {
            return Slice(coord, info.Shape());
        } else {
            const auto layout = ascsim_te::reshaped(layout_, ascsim_te::window(Shape(), coord, info), Stride());
            return BaseTensor<EngineType, std::remove_const_t<decltype(layout)>>(Data() + layout_(coord), layout);
        }
    }

private:
    EngineType engine_;
    LayoutType layout_;
};

template <typename T>
using GetMemLocation = typename T::iterator::ptrPattern;

template <typename Iterator, typename T, typename U, typename Info>
ASCSIM_FN constexpr BaseTensor<ViewEngine<Iterator>, Layout<T, U, Info>> MakeTensor(const Iterator& pointer,
                                                                                    const Layout<T, U, Info>& layout) {
    return {pointer, layout};
}
template <typename Iterator, typename... Ts, typename... Strides>
ASCSIM_FN constexpr auto MakeTensor(const Iterator& pointer, const Shape<Ts...>& shape, const Strides&... stride) {
    return MakeTensor(pointer, MakeLayout(shape, stride...));
}

template <typename E, typename L, typename C, typename Info>
ASCSIM_FN constexpr auto Slice(const BaseTensor<E, L>& tensor, const C& coord, const Info& info) {
    return tensor.Slice(coord, info);
}

template <typename Marks, typename E, typename L>
ASCSIM_FN constexpr auto Squeeze(const BaseTensor<E, L>& tensor, const Marks& pattern) {
    return MakeTensor(tensor.Data(), Squeeze(tensor.Layout(), pattern));
}
template <size_t... axes, typename E, typename L>
ASCSIM_FN constexpr auto Squeeze(const BaseTensor<E, L>& tensor) {
    return MakeTensor(tensor.Data(), Squeeze<axes...>(tensor.Layout()));
}

}  // namespace AscendC::Te
