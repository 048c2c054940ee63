// The C API's loads and stores of registers. A call's name and its element type choose the distribution.
#pragma once

#include "ascsim/c_api/register_arithmetic.h"

namespace ascsim_reg {

/// The distribution for elements of 1, 2, and 4 or more bytes.
template <typename T, typename Dist>
constexpr Dist by_width(Dist bytes, Dist halves, Dist words) {
    return sizeof(T) == 1 ? bytes : sizeof(T) == 2 ? halves : words;
}

template <typename T>
ASCSIM_FN Place moved_on(T*& pointer, int64_t bytes) {
    return advance<PostLiteral::POST_MODE_UPDATE>(pointer, bytes);
}

}  // namespace ascsim_reg

constexpr int64_t asc_get_vf_len() { return AscendC::GetVecLen(); }

/// The four ways to give an address, each of which the body finds in `place`. An offset counts `unit` bytes.
#define ASCSIM_C_ADDRESSED(name, updating, before, after, unit, ...)                                        \
    ASCSIM_C_REG(name, (before(U * pointer) ASCSIM_UNPACK after), const Place place = pointer; __VA_ARGS__) \
    ASCSIM_C_REG(name, (before(U * pointer), int32_t offset ASCSIM_UNPACK after),                           \
                 const Place place = at(pointer, offset * int64_t{unit});                                   \
                 __VA_ARGS__)                                                                               \
    ASCSIM_C_REG(name, (before(U * pointer), addr_reg offset ASCSIM_UNPACK after),                          \
                 const Place place = at(pointer, offset);                                                   \
                 __VA_ARGS__)                                                                               \
    ASCSIM_C_REG(updating, (before(U * &pointer), int32_t offset ASCSIM_UNPACK after),                      \
                 const Place place = moved_on(pointer, offset * int64_t{unit});                             \
                 __VA_ARGS__)
#define ASCSIM_INTO_ONE(pointer) ASCSIM_V &dst, pointer
#define ASCSIM_INTO_TWO(pointer) ASCSIM_V &dst, ASCSIM_V &dst1, pointer
#define ASCSIM_INTO_MASK(pointer) vector_bool &dst, pointer
#define ASCSIM_FROM_ONE(pointer) pointer, ASCSIM_V src
#define ASCSIM_FROM_TWO(pointer) pointer, ASCSIM_V src, ASCSIM_V src1
#define ASCSIM_FROM_MASK(pointer) pointer, vector_bool src

#define ASCSIM_C_LOAD(name, version, bytes, halves, words)                                               \
    ASCSIM_C_ADDRESSED(                                                                                  \
        loadalign##name##version, loadalign##name##_postupdate##version, ASCSIM_INTO_ONE, (), sizeof(U), \
        load<by_width<T>(LoadDist::DIST_##bytes, LoadDist::DIST_##halves, LoadDist::DIST_##words)>(api, dst, place))
ASCSIM_C_LOAD(, , NORM, NORM, NORM)
ASCSIM_C_LOAD(_brc, , BRC_B8, BRC_B16, BRC_B32)
ASCSIM_C_LOAD(_brc_elem, , BRC_B8, BRC_B16, BRC_B32)
ASCSIM_C_LOAD(_brc, _v2, BLK, BLK, BLK)
ASCSIM_C_LOAD(_brc_datablock, , BLK, BLK, BLK)
ASCSIM_C_LOAD(_brc, _v3, BDINTLV, E2B_B16, E2B_B32)
ASCSIM_C_LOAD(_brc_elem2datablock, , BDINTLV, E2B_B16, E2B_B32)
ASCSIM_C_LOAD(_unpack, , UNPACK_B8, UNPACK_B16, UNPACK_B32)
ASCSIM_C_LOAD(_unpack, _v2, UNPACK4_B8, BDINTLV, BDINTLV)
ASCSIM_C_LOAD(_unpack4, , UNPACK4_B8, BDINTLV, BDINTLV)
ASCSIM_C_LOAD(_upsample, , US_B8, US_B16, BDINTLV)
ASCSIM_C_LOAD(_downsample, , DS_B8, DS_B16, BDINTLV)
ASCSIM_C_ADDRESSED(loadalign_deintlv, loadalign_deintlv_postupdate, ASCSIM_INTO_TWO, (), sizeof(U),
                   load<by_width<T>(LoadDist::DIST_DINTLV_B8, LoadDist::DIST_DINTLV_B16, LoadDist::DIST_DINTLV_B32)>(
                       api, dst, place, &dst1))

#define ASCSIM_C_LOAD_MASK(name, dist)                                                         \
    ASCSIM_C_ADDRESSED(loadalign##name, loadalign##name##_postupdate, ASCSIM_INTO_MASK, (), 1, \
                       load_mask<MaskDist::dist>(api, dst, place))
ASCSIM_C_LOAD_MASK(, DIST_NORM)
ASCSIM_C_LOAD_MASK(_upsample, DIST_US)
ASCSIM_C_LOAD_MASK(_downsample, DIST_DS)

#define ASCSIM_C_STORE(name, version, ...)                                                                 \
    ASCSIM_C_ADDRESSED(storealign##name##version, storealign##name##_postupdate##version, ASCSIM_FROM_ONE, \
                       (, vector_bool mask), sizeof(U), store<__VA_ARGS__>(api, place, src, mask))
ASCSIM_C_STORE(, , StoreDist::DIST_NORM)
ASCSIM_C_STORE(_pack, ,
               sizeof(T) <= 2   ? StoreDist::DIST_PACK_B16
               : sizeof(T) == 4 ? StoreDist::DIST_PACK_B32
                                : StoreDist::DIST_PACK_B64)
ASCSIM_C_STORE(_pack, _v2, StoreDist::DIST_PACK4_B32)
ASCSIM_C_STORE(_pack_quarter, , StoreDist::DIST_PACK4_B32)
ASCSIM_C_ADDRESSED(storealign_1st, storealign_1st_postupdate, ASCSIM_FROM_ONE, (), sizeof(U),
                   store<by_width<T>(StoreDist::DIST_FIRST_ELEMENT_B8, StoreDist::DIST_FIRST_ELEMENT_B16,
                                     StoreDist::DIST_FIRST_ELEMENT_B32)>(api, place, src, {}))
ASCSIM_C_ADDRESSED(storealign_intlv, storealign_intlv_postupdate, ASCSIM_FROM_TWO, (), sizeof(U),
                   store<by_width<T>(StoreDist::DIST_INTLV_B8, StoreDist::DIST_INTLV_B16, StoreDist::DIST_INTLV_B32)>(
                       api, place, src, {}, &src1))
ASCSIM_C_ADDRESSED(storealign, storealign_postupdate, ASCSIM_FROM_MASK, (), 1,
                   store_mask<MaskDist::DIST_NORM>(api, place, src))
ASCSIM_C_ADDRESSED(storealign_pack, storealign_pack_postupdate, ASCSIM_FROM_MASK, (), 1,
                   store_mask<MaskDist::DIST_PACK>(api, place, src))

#define ASCSIM_BLOCKS uint16_t block_stride, uint16_t repeat_stride, vector_bool mask
ASCSIM_C_REG(loadalign, (ASCSIM_V & dst, U* src, ASCSIM_BLOCKS),
             load_blocks(api, dst, at(src, 32 * repeat_stride), block_stride, mask))
ASCSIM_C_REG(loadalign_postupdate, (ASCSIM_V & dst, U*& src, ASCSIM_BLOCKS),
             load_blocks(api, dst, moved_on(src, 32 * repeat_stride), block_stride, mask))
ASCSIM_C_REG(storealign, (U * dst, ASCSIM_V src, ASCSIM_BLOCKS),
             store_blocks(api, at(dst, 32 * repeat_stride), src, block_stride, mask))
ASCSIM_C_REG(storealign_postupdate, (U * &dst, ASCSIM_V src, ASCSIM_BLOCKS),
             store_blocks(api, moved_on(dst, 32 * repeat_stride), src, block_stride, mask))

ASCSIM_C_REG(load, (ASCSIM_V & dst, U* src), R::Load(dst, src))
ASCSIM_C_REG(loadunalign_pre, (vector_align & stream, U* src), begin_stream(api, stream, src))
ASCSIM_C_REG(loadunalign_pre, (vector_align & stream, U* src, addr_reg offset),
             begin_stream(api, stream, at(src, offset)))
ASCSIM_C_REG(loadunalign, (ASCSIM_V & dst, vector_align& stream, U* src), R::LoadUnAlign(dst, stream, src))
ASCSIM_C_REG(loadunalign_postupdate, (ASCSIM_V & dst, vector_align& stream, U*& src, uint32_t count),
             R::LoadUnAlign(dst, stream, src, count))
ASCSIM_C_REG(loadunalign_postupdate, (ASCSIM_V & dst, vector_align& stream, U* src, addr_reg& offset, uint32_t inc),
             R::LoadUnAlign(dst, stream, src, offset, inc))

ASCSIM_C_REG(store, (U * dst, ASCSIM_V src), R::Store(dst, src))
ASCSIM_C_REG(store, (U * dst, ASCSIM_V src, uint32_t count), R::Store(dst, src, count))
ASCSIM_C_REG(storeunalign, (U * dst, vector_align& stream, ASCSIM_V src, uint32_t count),
             R::StoreUnAlign(dst, src, stream, count))
ASCSIM_C_REG(storeunalign_postupdate, (U * &dst, vector_align& stream, ASCSIM_V src, uint32_t count),
             R::StoreUnAlign(dst, src, stream, count))
ASCSIM_C_REG(storeunalign_postupdate, (U * &dst, vector_align& stream, vector_bool src),
             R::StoreUnAlign(dst, src, stream))
ASCSIM_C_REG(storeunalign_postupdate, (U * dst, vector_align& stream, ASCSIM_V src), R::StoreUnAlign(dst, src, stream))
ASCSIM_C_REG(storeunalign_postupdate, (U * dst, vector_align& stream, ASCSIM_V src, addr_reg& offset),
             R::StoreUnAlign(dst, src, stream, offset))
ASCSIM_C_REG(storeunalign_post, (U*, vector_align& stream, int32_t = 0), end_stream(api, stream))
ASCSIM_C_REG(storeunalign_post, (U*, vector_align& stream, addr_reg), end_stream(api, stream))
ASCSIM_C_REG(storeunalign_post_postupdate, (U * &dst, vector_align& stream, int32_t offset),
             R::StoreUnAlignPost(dst, stream, offset))

ASCSIM_REG(asc_gather, (typename T, typename U, typename S), (ASCSIM_V & dst, S* src, ASCSIM_W index, vector_bool mask),
           AscendC::Reg::Gather(dst, src, index, mask))
ASCSIM_C_REG(gather_datablock, (ASCSIM_V & dst, U* src, vector_u32 index, vector_bool mask = {ascsim::kAllLanes}),
             R::GatherB(dst, src, index, mask))
ASCSIM_C_REG(scatter, (T * dst, ASCSIM_V src, ASCSIM_W index, vector_bool mask), R::Scatter(dst, src, index, mask))
ASCSIM_C_REG(scatter, (ASCSIM_V & src, T* dst, ASCSIM_W index, vector_bool mask), R::Scatter(dst, src, index, mask))

#undef ASCSIM_C_ADDRESSED
#undef ASCSIM_INTO_ONE
#undef ASCSIM_INTO_TWO
#undef ASCSIM_INTO_MASK
#undef ASCSIM_FROM_ONE
#undef ASCSIM_FROM_TWO
#undef ASCSIM_FROM_MASK
#undef ASCSIM_C_LOAD
#undef ASCSIM_C_LOAD_MASK
#undef ASCSIM_C_STORE
#undef ASCSIM_BLOCKS
