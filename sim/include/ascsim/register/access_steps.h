// The steps behind the loads and stores of registers, for all their spellings.
#pragma once

#include "ascsim/register/refusals.h"

namespace ascsim_reg {

using AscendC::Reg::LoadDist;
using AscendC::Reg::MaskDist;
using AscendC::Reg::PostLiteral;
using AscendC::Reg::StoreDist;
using Place = const volatile void*;

/// `length` bytes of UB, as elements of `width` bytes. A store reads its mask for lanes of `lane` bytes, or not at all.
struct Distribution {
    LanePattern pattern = LanePattern::Same;
    uint8_t width = 1;
    uint16_t length = 0;
    uint8_t lane = 0;
};

template <typename U>
constexpr Distribution distribution_of(LoadDist dist) {
    using P = LanePattern;
    switch (dist) {
        case LoadDist::DIST_NORM: return {kParts<U> == 2 ? P::Split : P::Same, kPartBytes<U>, 256 * kParts<U>};
        case LoadDist::DIST_BRC_B8: return {P::First, 1, 1};
        case LoadDist::DIST_BRC_B16: return {P::First, 2, 2};
        case LoadDist::DIST_BRC_B32: return {P::First, 4, 4};
        case LoadDist::DIST_US_B8: return {P::Twice, 1, 128};
        case LoadDist::DIST_US_B16: return {P::Twice, 2, 128};
        case LoadDist::DIST_DS_B8:
        case LoadDist::DIST_DINTLV_B8: return {P::Split, 1, 512};
        case LoadDist::DIST_DS_B16:
        case LoadDist::DIST_DINTLV_B16: return {P::Split, 2, 512};
        case LoadDist::DIST_DINTLV_B32: return {P::Split, 4, 512};
        case LoadDist::DIST_UNPACK_B8: return {P::Spread2, 1, 128};
        case LoadDist::DIST_UNPACK_B16: return {P::Spread2, 2, 128};
        case LoadDist::DIST_UNPACK_B32: return {P::Spread2, 4, 128};
        case LoadDist::DIST_UNPACK4_B8: return {P::Spread4, 1, 64};
        case LoadDist::DIST_BLK: return {P::Block, 8, 32};
        case LoadDist::DIST_E2B_B16: return {P::ElementPerBlock, 2, 16};
        case LoadDist::DIST_E2B_B32: return {P::ElementPerBlock, 4, 32};
        default: return {};
    }
}

template <typename U>
constexpr Distribution distribution_of(StoreDist dist) {
    using P = LanePattern;
    switch (dist) {
        case StoreDist::DIST_NORM:
            return {kParts<U> == 2 ? P::Zip : P::Same, kPartBytes<U>, 256 * kParts<U>, kPartBytes<U>};
        case StoreDist::DIST_NORM_B8: return {P::Same, 1, 256, 1};
        case StoreDist::DIST_NORM_B16: return {P::Same, 2, 256, 2};
        case StoreDist::DIST_NORM_B32: return {P::Same, 4, 256, 4};
        case StoreDist::DIST_FIRST_ELEMENT_B8: return {P::Same, 1, 1};
        case StoreDist::DIST_FIRST_ELEMENT_B16: return {P::Same, 2, 2};
        case StoreDist::DIST_FIRST_ELEMENT_B32: return {P::Same, 4, 4};
        case StoreDist::DIST_PACK_B16: return {P::Split, 1, 128, 2};
        case StoreDist::DIST_PACK_B32: return {P::Split, 2, 128, 4};
        case StoreDist::DIST_PACK_B64: return {P::Split, 4, 128, 8};
        case StoreDist::DIST_PACK4_B32: return {P::Fourth, 1, 64, 4};
        case StoreDist::DIST_INTLV_B8: return {P::Zip, 1, 512};
        case StoreDist::DIST_INTLV_B16: return {P::Zip, 2, 512};
        case StoreDist::DIST_INTLV_B32: return {P::Zip, 4, 512};
        default: return {};
    }
}

constexpr Call access_call(Op op, Distribution how) {
    return {.op = op,
            .type = bits_type(how.width),
            .lane = bits_type(how.lane == 0 ? how.width : how.lane),
            .mode = static_cast<uint8_t>(how.pattern),
            .length = how.length};
}

ASCSIM_FN Place at(Place pointer, int64_t bytes) { return static_cast<const volatile char*>(pointer) + bytes; }
ASCSIM_FN Place at(Place pointer, vector_address offset) { return at(pointer, static_cast<int32_t>(offset.bytes)); }

template <typename T, size_t count>
ASCSIM_FN vector_address indexed_offset(const uint16_t (&indices)[count], const uint32_t (&strides)[count]) {
    return {uint32_t{sizeof(T)} * ascsim_loop_offset("CreateAddrReg", strides, indices, count)};
}

/// The address of an access with a PostLiteral: the pointer moves on afterwards, or the access is that much further on.
template <PostLiteral mode, typename T>
ASCSIM_FN Place advance(T*& pointer, int64_t bytes) {
    const Place before = pointer;
    if constexpr (mode == PostLiteral::POST_MODE_NORMAL) return at(before, bytes);
    pointer = static_cast<T*>(const_cast<void*>(at(before, bytes)));
    return before;
}

template <LoadDist dist, typename U>
ASCSIM_FN void load(const char* api, U& dst, Place from, U* second = nullptr) {
    constexpr Distribution kHow = distribution_of<U>(dist);
    static_assert(kHow.length > 0, "this chip does not support this LoadDist");
    Call call = access_call(Op::Load, kHow);
    call.link = held(dst);
    const Value first = held(dst) = step(api, call, from);
    if constexpr (kParts<U> == 2) held(dst, 1) = kHow.pattern == LanePattern::Split ? first + 1 : ascsim::kUnwritten;
    if (second != nullptr) held(*second) = first + 1;
}

template <StoreDist dist, typename U>
ASCSIM_FN void store(const char* api, Place to, const U& src, vector_bool mask, const U* second = nullptr) {
    constexpr Distribution kHow = distribution_of<U>(dist);
    static_assert(kHow.length > 0, "this chip does not support this StoreDist");
    Call call = access_call(Op::Store, kHow);
    call.a = held(src);
    if constexpr (kHow.pattern == LanePattern::Zip)
        call.b = second != nullptr ? held(*second) : held(src, kParts<U> - 1);
    if constexpr (kHow.lane != 0) call.mask = mask.value;
    step(api, call, to);
}

template <MaskDist dist>
ASCSIM_FN void load_mask(const char* api, vector_bool& mask, Place from) {
    constexpr Distribution kHows[] = {
        {LanePattern::Same, 1, 32}, {LanePattern::Twice, 1, 16}, {LanePattern::Split, 1, 64}};
    mask.value = step(api, access_call(Op::LoadMask, kHows[static_cast<int>(dist)]), from);
}

/// It keeps every `period`th bit.
constexpr Call mask_store(vector_bool mask, size_t period) {
    const LanePattern pattern = period == 1   ? LanePattern::Same
                                : period == 2 ? LanePattern::Split
                                              : LanePattern::Fourth;
    Call call = access_call(Op::StoreMask, {pattern, 1, static_cast<uint16_t>(32 / period)});
    call.a = mask.value;
    return call;
}

template <MaskDist dist>
ASCSIM_FN void store_mask(const char* api, Place to, vector_bool mask) {
    step(api, mask_store(mask, dist == MaskDist::DIST_NORM ? 1 : 2), to);
}

template <typename U>
ASCSIM_FN void load_blocks(const char* api, U& dst, Place from, uint32_t stride, vector_bool mask) {
    held(dst) = step(
        api,
        {.op = Op::LoadBlocks, .type = kBitsOf<U>, .mask = mask.value, .link = held(dst), .scalar = stride & 0xffff},
        from);
}

template <typename U>
ASCSIM_FN void store_blocks(const char* api, Place to, const U& src, uint32_t stride, vector_bool mask) {
    step(api,
         {.op = Op::StoreBlocks, .type = kBitsOf<U>, .a = held(src), .mask = mask.value, .scalar = stride & 0xffff},
         to);
}

ASCSIM_FN Value in_stream(const char* api, Call call, vector_align& stream, Place place, uint8_t flags = 0) {
    call.flags = ascsim::kInStream | flags;
    call.link = stream.value;
    return stream.value = step(api, call, place);
}

ASCSIM_FN void begin_stream(const char* api, vector_align& stream, Place from) {
    in_stream(api, {Op::BeginStream}, stream, from);
}

ASCSIM_FN void end_stream(const char* api, vector_align& stream) { in_stream(api, {Op::EndStream}, stream, nullptr); }

/// For the forms whose pointer says where the stream ends.
ASCSIM_FN void end_stream_at(const char* api, vector_align& stream, Place end) {
    in_stream(api, {.op = Op::EndStream, .scalar = 1}, stream, end);
}

/// The stream's next load starts `bytes` further on.
template <typename U>
ASCSIM_FN void load_unaligned(const char* api, U& dst, vector_align& stream, Place from, uint64_t bytes,
                              uint8_t flags = 0) {
    Call call = access_call(Op::Load, distribution_of<U>(LoadDist::DIST_NORM));
    call.scalar = bytes;
    const Value first = in_stream(api, call, stream, from, flags);
    for (int part = 0; part < kParts<U>; ++part) held(dst, part) = first + part;
}

template <typename U>
ASCSIM_FN void store_unaligned(const char* api, Place to, const U& src, vector_align& stream, uint64_t bytes,
                               uint8_t flags = 0) {
    Call call = access_call(Op::Store, distribution_of<U>(StoreDist::DIST_NORM));
    call.a = held(src);
    if constexpr (kParts<U> == 2) call.b = held(src, 1);
    if (bytes < call.length) call.length = static_cast<uint16_t>(bytes);
    in_stream(api, call, stream, to, flags);
}

template <typename U>
ASCSIM_FN void store_squeezed(const char* api, Place to, const U& src, vector_align& stream, PostLiteral mode) {
    in_stream(api, {.op = Op::StoreSqueezed, .type = kBitsOf<U>, .a = held(src), .mode = static_cast<uint8_t>(mode)},
              stream, to);
}

/// A gather's or scatter's step takes indices that are as wide as its lanes, of 16 bits at least.
template <typename T, typename Indices>
ASCSIM_FN Two indices_for(const char* api, const Indices& indices) {
    if constexpr (sizeof(T) == 8 && sizeof(Element<Indices>) == 4)
        return shuffle(api, LanePattern::Zip, 4, held(indices), kZeros, ascsim::kFree);
    return halves(api, indices);
}

template <typename T, typename U, typename Indices>
ASCSIM_FN Two by_index(const char* api, Op op, T* base, Two data, const Indices& indices, vector_bool mask) {
    require_index_type<T, Indices>();
    const Two offsets = indices_for<T>(api, indices);
    const Two masks = mask_halves<U>(api, mask);
    Two results;
    for (int half = 0; half < kParts<U>; ++half) {
        results.of[half] = step(api,
                                {op, bits_type(sizeof(T)), data.of[half], offsets.of[half], kZeros, masks.of[half],
                                 bits_type(sizeof(T) == 1 ? 2 : sizeof(T))},
                                base);
    }
    return results;
}

constexpr uint8_t access_kinds(AscendC::Reg::MemType type) {
    constexpr uint8_t kKinds[] = {ascsim::kVectorStore,
                                  ascsim::kVectorLoad,
                                  ascsim::kScalarStore,
                                  ascsim::kScalarLoad,
                                  ascsim::kVectorStore | ascsim::kVectorLoad,
                                  ascsim::kScalarStore | ascsim::kScalarLoad};
    return kKinds[static_cast<int>(type)];
}

ASCSIM_FN void barrier(const char* api, AscendC::Reg::MemType first, AscendC::Reg::MemType second) {
    step(api, {.op = Op::Barrier, .mode = access_kinds(first), .slot = access_kinds(second)});
}

}  // namespace ascsim_reg
