// Loads and stores of registers, their addresses and their barriers. DataCopy is the older name of most.
#pragma once

#include "ascsim/register/access_steps.h"

namespace AscendC {
namespace Reg {

// The chip is given only the strides, and counts the iterations of the loops around the call by itself.
template <typename T>
ASCSIM_FN AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0) {
    return ascsim_reg::indexed_offset<T>({index0}, {stride0});
}
template <typename T>
ASCSIM_FN AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1, uint32_t stride1) {
    return ascsim_reg::indexed_offset<T>({index0, index1}, {stride0, stride1});
}
template <typename T>
ASCSIM_FN AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1, uint32_t stride1, uint16_t index2,
                                uint32_t stride2) {
    return ascsim_reg::indexed_offset<T>({index0, index1, index2}, {stride0, stride1, stride2});
}
template <typename T>
ASCSIM_FN AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1, uint32_t stride1, uint16_t index2,
                                uint32_t stride2, uint16_t index3, uint32_t stride3) {
    return ascsim_reg::indexed_offset<T>({index0, index1, index2, index3}, {stride0, stride1, stride2, stride3});
}

#define ASCSIM_LOAD(...) ASCSIM_REG2(LoadAlign, DataCopy, __VA_ARGS__)
#define ASCSIM_STORE(...) ASCSIM_REG2(StoreAlign, DataCopy, __VA_ARGS__)
#define ASCSIM_ANY typename T = DefaultType
#define ASCSIM_POST PostLiteral postMode = PostLiteral::POST_MODE_UPDATE
#define ASCSIM_BYTES(count) ((count)*int64_t{sizeof(T)})

ASCSIM_LOAD((ASCSIM_ANY, LoadDist dist = LoadDist::DIST_NORM, typename U), (U & dstReg, T* srcAddr),
            load<dist>(api, dstReg, srcAddr))
ASCSIM_LOAD((ASCSIM_ANY, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, typename U),
            (U & dstReg, T*& srcAddr, int32_t postUpdateStride),
            load<dist>(api, dstReg, advance<postMode>(srcAddr, ASCSIM_BYTES(postUpdateStride))))
ASCSIM_LOAD((ASCSIM_ANY, LoadDist dist = LoadDist::DIST_NORM, typename U), (U & dstReg, T* srcAddr, AddrReg offset),
            load<dist>(api, dstReg, at(srcAddr, offset)))
ASCSIM_LOAD((ASCSIM_ANY, LoadDist dist, typename U), (U & dstReg0, U& dstReg1, T* srcAddr),
            load<dist>(api, dstReg0, srcAddr, &dstReg1))
ASCSIM_LOAD((ASCSIM_ANY, PostLiteral postMode, LoadDist dist, typename U),
            (U & dstReg0, U& dstReg1, T*& srcAddr, int32_t postUpdateStride),
            load<dist>(api, dstReg0, advance<postMode>(srcAddr, ASCSIM_BYTES(postUpdateStride)), &dstReg1))
ASCSIM_LOAD((ASCSIM_ANY, LoadDist dist, typename U), (U & dstReg0, U& dstReg1, T* srcAddr, AddrReg offset),
            load<dist>(api, dstReg0, at(srcAddr, offset), &dstReg1))
ASCSIM_LOAD((ASCSIM_ANY, DataCopyMode dataMode, typename U),
            (U & dstReg, T* srcAddr, uint32_t dataBlockStride, MaskReg& mask),
            load_blocks(api, dstReg, srcAddr, dataBlockStride, mask))
ASCSIM_LOAD((ASCSIM_ANY, DataCopyMode dataMode, PostLiteral postMode, typename U),
            (U & dstReg, T*& srcAddr, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg& mask),
            load_blocks(api, dstReg, advance<postMode>(srcAddr, 32 * static_cast<int16_t>(repeatStride)),
                        dataBlockStride, mask))

ASCSIM_STORE((ASCSIM_ANY, StoreDist dist = StoreDist::DIST_NORM, typename U), (T * dstAddr, U& srcReg, MaskReg& mask),
             store<dist>(api, dstAddr, srcReg, mask))
ASCSIM_STORE((ASCSIM_ANY, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, typename U),
             (T * &dstAddr, U& srcReg, int32_t postUpdateStride, MaskReg& mask),
             store<dist>(api, advance<postMode>(dstAddr, ASCSIM_BYTES(postUpdateStride)), srcReg, mask))
ASCSIM_STORE((ASCSIM_ANY, StoreDist dist = StoreDist::DIST_NORM, typename U),
             (T * dstAddr, U& srcReg, AddrReg offset, MaskReg& mask),
             store<dist>(api, at(dstAddr, offset), srcReg, mask))
ASCSIM_STORE((ASCSIM_ANY, StoreDist dist, typename U), (T * dstAddr, U& srcReg0, U& srcReg1, MaskReg& mask),
             store<dist>(api, dstAddr, srcReg0, mask, &srcReg1))
ASCSIM_STORE((ASCSIM_ANY, StoreDist dist, typename U),
             (T * dstAddr, U& srcReg0, U& srcReg1, AddrReg offset, MaskReg& mask),
             store<dist>(api, at(dstAddr, offset), srcReg0, mask, &srcReg1))
ASCSIM_STORE((ASCSIM_ANY, DataCopyMode dataMode, typename U),
             (T * dstAddr, U& srcReg, uint32_t dataBlockStride, MaskReg& mask),
             store_blocks(api, dstAddr, srcReg, dataBlockStride, mask))
ASCSIM_STORE((ASCSIM_ANY, DataCopyMode dataMode, PostLiteral postMode, typename U),
             (T * &dstAddr, U& srcReg, uint32_t dataBlockStride, uint32_t repeatStride, MaskReg& mask),
             store_blocks(api, advance<postMode>(dstAddr, 32 * static_cast<int16_t>(repeatStride)), srcReg,
                          dataBlockStride, mask))

// A mask's offset counts bytes.
ASCSIM_LOAD((typename T, MaskDist dist = MaskDist::DIST_NORM), (MaskReg & mask, T* srcAddr),
            load_mask<dist>(api, mask, srcAddr))
ASCSIM_LOAD((typename T, MaskDist dist = MaskDist::DIST_NORM), (MaskReg & mask, T* srcAddr, AddrReg offset),
            load_mask<dist>(api, mask, at(srcAddr, offset)))
ASCSIM_LOAD((typename T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM),
            (MaskReg & mask, T*& srcAddr, int32_t offset),
            load_mask<dist>(api, mask, advance<postMode>(srcAddr, offset)))
ASCSIM_STORE((typename T, MaskDist dist = MaskDist::DIST_NORM), (T * dstAddr, MaskReg& mask),
             store_mask<dist>(api, dstAddr, mask))
ASCSIM_STORE((typename T, MaskDist dist = MaskDist::DIST_NORM), (T * dstAddr, MaskReg& mask, AddrReg offset),
             store_mask<dist>(api, at(dstAddr, offset), mask))
ASCSIM_STORE((typename T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM),
             (T * &dstAddr, MaskReg& mask, int32_t offset),
             store_mask<dist>(api, advance<postMode>(dstAddr, offset), mask))

ASCSIM_REG2(LoadUnAlignPre, DataCopyUnAlignPre, (typename T), (UnalignRegForLoad & ureg, T* srcAddr),
            begin_stream(api, ureg, srcAddr))
ASCSIM_REG2(LoadUnAlignPre, DataCopyUnAlignPre, (typename T), (UnalignRegForLoad & ureg, T* srcAddr, AddrReg& areg),
            begin_stream(api, ureg, at(srcAddr, areg)))
ASCSIM_REG2(LoadUnAlign, DataCopyUnAlign, (ASCSIM_ANY, typename U), (U & dstReg, UnalignRegForLoad& ureg, T* srcAddr),
            load_unaligned(api, dstReg, ureg, srcAddr, kRegisterBytes* kParts<U>))
ASCSIM_REG2(LoadUnAlign, DataCopyUnAlign, (ASCSIM_ANY, ASCSIM_POST, typename U),
            (U & dstReg, UnalignRegForLoad& ureg, T*& srcAddr, uint32_t postUpdateStride),
            const int64_t bytes = ASCSIM_BYTES(static_cast<int32_t>(postUpdateStride));
            load_unaligned(api, dstReg, ureg, advance<PostLiteral::POST_MODE_UPDATE>(srcAddr, bytes), bytes))
ASCSIM_REG2(LoadUnAlign, DataCopyUnAlign, (ASCSIM_ANY, typename U),
            (U & dstReg, UnalignRegForLoad& ureg, T*& srcAddr, AddrReg& areg, uint32_t inc),
            load_unaligned(api, dstReg, ureg, at(srcAddr, areg), 0, ascsim::kLooseStream);
            areg.bytes += ASCSIM_BYTES(inc))
ASCSIM_REG(Load, (ASCSIM_ANY, typename U), (U & dstReg, T* srcAddr), UnalignReg stream;
           begin_stream(api, stream, srcAddr); load_unaligned(api, dstReg, stream, srcAddr, 0))

ASCSIM_REG2(StoreUnAlign, DataCopyUnAlign, (ASCSIM_ANY, ASCSIM_POST, typename U),
            (T * &dstAddr, U& srcReg, UnalignRegForStore& ureg, uint32_t postUpdateStride),
            const int64_t bytes = ASCSIM_BYTES(postUpdateStride);
            store_unaligned(api, advance<PostLiteral::POST_MODE_UPDATE>(dstAddr, bytes), srcReg, ureg, bytes))
ASCSIM_REG2(StoreUnAlign, DataCopyUnAlign, (ASCSIM_ANY, ASCSIM_POST, typename U),
            (T * &dstAddr, U& srcReg, UnalignRegForStore& ureg, AddrReg& areg),
            store_unaligned(api, at(dstAddr, areg), srcReg, ureg, kRegisterBytes, ascsim::kLooseStream))
ASCSIM_REG2(StoreUnAlign, DataCopyUnAlign, (ASCSIM_ANY, ASCSIM_POST, typename U),
            (T * dstAddr, U& srcReg, UnalignRegForStore& ureg), store_squeezed(api, dstAddr, srcReg, ureg, postMode))
ASCSIM_REG2(StoreUnAlign, DataCopyUnAlign, (typename T), (T * &dstAddr, MaskReg& mask, UnalignRegForStore& ureg),
            static_assert(sizeof(T) == 2 || sizeof(T) == 4,
                          "StoreUnAlign can store a mask only for 16-bit or 32-bit elements");
            in_stream(api, mask_store(mask, sizeof(T)), ureg,
                      advance<PostLiteral::POST_MODE_UPDATE>(dstAddr, 32 / sizeof(T))))
ASCSIM_REG2(StoreUnAlignPost, DataCopyUnAlignPost, (typename T, ASCSIM_POST),
            (T * &dstAddr, UnalignRegForStore& ureg, int32_t postUpdateStride),
            end_stream_at(api, ureg, advance<postMode>(dstAddr, ASCSIM_BYTES(postUpdateStride))))
ASCSIM_REG2(StoreUnAlignPost, DataCopyUnAlignPost, (typename T), (T*&, UnalignRegForStore& ureg, AddrReg&),
            end_stream(api, ureg))
ASCSIM_REG2(StoreUnAlignPost, DataCopyUnAlignPost, (typename T), (T*, UnalignRegForStore& ureg), end_stream(api, ureg))
ASCSIM_REG(Store, (ASCSIM_ANY, typename U), (T * dstAddr, U& srcReg, uint32_t count = 2 * ascsim::kRegisterBytes),
           UnalignReg stream;
           store_unaligned(api, dstAddr, srcReg, stream, ASCSIM_BYTES(count)); end_stream(api, stream))

ASCSIM_REG2(Gather, DataCopyGather,
            (typename T0 = DefaultType, typename T1, typename T2 = DefaultType, typename T3, typename T4),
            (T3 & dstReg, T1* baseAddr, T4& index, MaskReg& mask),
            set_halves(api, dstReg, by_index<T1, T3>(api, Op::Gather, baseAddr, {}, index, mask)))
ASCSIM_REG2(GatherB, DataCopyGatherB, (ASCSIM_ANY, typename U, typename S),
            (U & dstReg, T* baseAddr, S& index, MaskReg& mask),
            held(dstReg) = step(api, {Op::GatherBlocks, DType::Uint32, kZeros, held(index), kZeros, mask.value},
                                baseAddr))
ASCSIM_REG2(Scatter, DataCopyScatter, (ASCSIM_ANY, typename U = DefaultType, typename S, typename V),
            (T * baseAddr, S& srcReg, V& index, MaskReg& mask),
            by_index<T, S>(api, Op::Scatter, baseAddr, halves(api, srcReg), index, mask))

ASCSIM_REG(LocalMemBar, (MemType src, MemType dst), (), require_barrier<src, dst>(); barrier(api, src, dst))
ASCSIM_REG(ClearSpr, (SpecialPurposeReg spr), (), step(api, {Op::ClearAr}))

#undef ASCSIM_LOAD
#undef ASCSIM_STORE
#undef ASCSIM_ANY
#undef ASCSIM_POST
#undef ASCSIM_BYTES

}  // namespace Reg
}  // namespace AscendC
