// The C API's arithmetic, reductions, comparisons, gathers and sorts.
#pragma once

#include "ascsim/c_api/forms.h"

#define ASCSIM_C_UNARY(name, builtin)                                                                          \
    ASCSIM_C_FORMS(name, (typename T), (__ubuf__ T * dst, __ubuf__ T * src), (ASCSIM_UNARY_STEPS), (dst, src), \
                   (1, 1, 1, 8, 8), builtin(dst, src, ASCSIM_C_UNARY_STEPS))
ASCSIM_C_UNARY(abs, vabs)
ASCSIM_C_UNARY(copy, vcopy)
ASCSIM_C_UNARY(exp, vexp)
ASCSIM_C_UNARY(log, vln)
ASCSIM_C_UNARY(not, vnot)
ASCSIM_C_UNARY(rcp, vrec)
ASCSIM_C_UNARY(relu, vrelu)
ASCSIM_C_UNARY(rsqrt, vrsqrt)
ASCSIM_C_UNARY(sqrt, vsqrt)

/// The last arguments are those of the built-in, after the pointers.
#define ASCSIM_C_WITH_SCALAR(name, builtin, ...)                                                                  \
    ASCSIM_C_FORMS(name, (typename T, typename U), (__ubuf__ T * dst, __ubuf__ U * src, AscendC::PrimT<U> value), \
                   (ASCSIM_UNARY_STEPS), (dst, src, value), (1, 1, 1, 8, kDenseStride<U, T>),                     \
                   builtin(dst, src, __VA_ARGS__))
ASCSIM_C_WITH_SCALAR(add_scalar, vadds, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(axpy, vaxpy, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(leakyrelu, vlrelu, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(max_scalar, vmaxs, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(min_scalar, vmins, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(mul_scalar, vmuls, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(shiftleft, vshl, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(shiftright, vshr, value, ASCSIM_C_UNARY_STEPS)
ASCSIM_C_WITH_SCALAR(shiftright_round, vshr, value, ASCSIM_C_UNARY_STEPS, true)
ASCSIM_C_WITH_SCALAR(sub_scalar, vadds, static_cast<U>(0 - value), ASCSIM_C_UNARY_STEPS)

ASCSIM_C_FORMS(duplicate, (typename T), (__ubuf__ T * dst, AscendC::PrimT<T> value),
               (uint8_t repeats, uint16_t dstBlk, uint16_t dstRep), (dst, value), (1, 1, 8),
               vector_dup(dst, value, repeats, dstBlk, 1, dstRep, 0))

#define ASCSIM_C_BINARY(name, ...)                                                                           \
    ASCSIM_C_FORMS(name, (typename T, typename U), (__ubuf__ T * dst, __ubuf__ U * src0, __ubuf__ U * src1), \
                   (ASCSIM_BINARY_STEPS), (dst, src0, src1),                                                 \
                   (1, 1, 1, 1, kDenseStride<T, U>, kDenseStride<U, T>, kDenseStride<U, T>),                 \
                   __VA_ARGS__(dst, src0, src1, ASCSIM_C_BINARY_STEPS))
ASCSIM_C_BINARY(add, vadd)
ASCSIM_C_BINARY(and, vand)
ASCSIM_C_BINARY(div, vdiv)
ASCSIM_C_BINARY(fma, vmla)
ASCSIM_C_BINARY(max, vmax)
ASCSIM_C_BINARY(min, vmin)
ASCSIM_C_BINARY(mul, vmul)
ASCSIM_C_BINARY(mul_add, vmadd)
ASCSIM_C_BINARY(mul_add_relu, vmaddrelu)
ASCSIM_C_BINARY(mul_cast_half2int8, vmulconv_f162s8)
ASCSIM_C_BINARY(mul_cast_half2uint8, vmulconv_f162u8)
ASCSIM_C_BINARY(or, vor)
ASCSIM_C_BINARY(select, vsel)
ASCSIM_C_BINARY(sub, vsub)

namespace ascsim_api {

/// These two calls narrow their result if the destination's type asks for that.
template <Opcode same, Opcode narrowing, typename T, typename U>
ASCSIM_FN void issue_rectified(__ubuf__ T* dst, __ubuf__ U* src0, __ubuf__ U* src1, ASCSIM_BINARY_STEPS) {
    constexpr Opcode kOpcode = std::is_same_v<T, U> ? same : narrowing;
    ASCSIM_REFUSE_TYPES_IF(refuses_types<kOpcode, T, U>(false));
    issue_vector(same == Opcode::AddRelu ? "asc_add_relu" : "asc_sub_relu", {kOpcode}, by_register(repeats),
                 {ASCSIM_RAW_DST, ASCSIM_RAW_SOURCES});
}

}  // namespace ascsim_api

ASCSIM_C_BINARY(add_relu, issue_rectified<Opcode::AddRelu, Opcode::AddReluCast>)
ASCSIM_C_BINARY(sub_relu, issue_rectified<Opcode::SubRelu, Opcode::SubReluCast>)

#define ASCSIM_C_REDUCTION(name, builtin, ...)                                                                     \
    ASCSIM_C_FORMS(name, (typename T), (__ubuf__ T * dst, __ubuf__ T * src),                                       \
                   (uint8_t repeats, uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep), (dst, src), (1, 1, 1, 8), \
                   builtin(dst, src, repeats, dstRep, srcBlk, srcRep, ##__VA_ARGS__))
#define ASCSIM_C_EXTREMES(kind)                                                           \
    ASCSIM_C_REDUCTION(datablock_reduce_##kind, vcg##kind)                                \
    ASCSIM_C_REDUCTION(repeat_reduce_##kind##_value_index, vc##kind, VALUE_INDEX)         \
    ASCSIM_C_REDUCTION(repeat_reduce_##kind##_index_value, vc##kind, INDEX_VALUE)         \
    ASCSIM_C_REDUCTION(repeat_reduce_##kind##_only_value, vc##kind, ONLY_VALUE)           \
    ASCSIM_C_REDUCTION(repeat_reduce_##kind##_only_index, vc##kind, ONLY_INDEX)           \
    ASCSIM_FORM(asc_get_reduce_##kind##_cnt, (typename T), (T & value, uint32_t & index), \
                const uint64_t both = get_max_min_cnt();                                  \
                value = from_bits<T>(both); index = both >> 32)
ASCSIM_C_EXTREMES(max)
ASCSIM_C_EXTREMES(min)
ASCSIM_C_REDUCTION(datablock_reduce_sum, vcgadd)
ASCSIM_C_REDUCTION(pair_reduce_sum, vcpadd)
ASCSIM_C_REDUCTION(repeat_reduce_sum, vcadd)

#define ASCSIM_C_COMPARISONS(relation)                                                                     \
    ASCSIM_C_CALL(relation, (typename T),                                                                  \
                  (__ubuf__ uint8_t * dst, __ubuf__ T * src0, __ubuf__ T * src1, ASCSIM_BINARY_STEPS),     \
                  vcmpv_##relation(dst, src0, src1, ASCSIM_C_BINARY_STEPS))                                \
    ASCSIM_C_CALL(relation, (typename T), (__ubuf__ T * src0, __ubuf__ T * src1, ASCSIM_BINARY_STEPS),     \
                  vcmp_##relation(src0, src1, ASCSIM_C_BINARY_STEPS))                                      \
    ASCSIM_C_CALL(relation##_scalar, (typename T),                                                         \
                  (__ubuf__ uint8_t * dst, __ubuf__ T * src, AscendC::PrimT<T> value, ASCSIM_UNARY_STEPS), \
                  vcmpvs_##relation(dst, src, value, ASCSIM_C_UNARY_STEPS))
ASCSIM_C_COMPARISONS(eq)
ASCSIM_C_COMPARISONS(ge)
ASCSIM_C_COMPARISONS(gt)
ASCSIM_C_COMPARISONS(le)
ASCSIM_C_COMPARISONS(lt)
ASCSIM_C_COMPARISONS(ne)

ASCSIM_C_FORMS(gather, (typename T), (__ubuf__ T * dst, __ubuf__ T* src, __ubuf__ uint32_t* offsets),
               (uint16_t dstRep, uint8_t repeats), (dst, src, offsets), (8, 1),
               vgather(dst, offsets, reinterpret_cast<uint64_t>(src), dstRep, repeats))
ASCSIM_C_CALL(gather_datablock, (typename T),
              (__ubuf__ T * dst, __ubuf__ T* src, __ubuf__ uint32_t* offsets, uint16_t dstRep, uint8_t dstBlk,
               uint8_t repeats),
              vgatherb(dst, offsets, reinterpret_cast<uint64_t>(src), dstRep, dstBlk, repeats))
ASCSIM_C_FORMS(reduce, (typename T), (__ubuf__ T * dst, __ubuf__ T* src0, __ubuf__ T* src1),
               (uint16_t repeats, uint8_t src0Blk, uint8_t pattern, uint16_t src0Rep, uint8_t src1Rep),
               (dst, src0, src1), (1, 1, 0, 8, 8),
               vreducev2(dst, src0, src1, repeats, src0Blk, pattern, src0Rep, src1Rep))
ASCSIM_C_CALL(brcb, (typename T),
              (__ubuf__ T * dst, __ubuf__ T* src, uint16_t dstBlk, uint16_t dstRep, uint8_t repeats),
              vbrcb(dst, src, dstBlk, dstRep, repeats))
ASCSIM_C_CALL(transpose, (typename T), (__ubuf__ T * dst, __ubuf__ T* src), vtranspose(dst, src))
ASCSIM_C_CALL(bitsort, (typename T),
              (__ubuf__ T * dst, __ubuf__ T* scores, __ubuf__ uint32_t* indices, int32_t repeats),
              vbitsort(dst, scores, indices, repeats))
ASCSIM_C_CALL(mrgsort4, (typename T),
              (__ubuf__ T * dst, __ubuf__ T** lists, uint8_t repeats, uint16_t length0, uint16_t length1,
               uint16_t length2, uint16_t length3, bool stopsEarly, uint8_t validBits),
              vmrgsort4(dst, lists, repeats, length0, length1, length2, length3, stopsEarly, validBits))

// The vector unit's registers.
ASCSIM_FN void asc_set_mask_count() { set_mask_count(); }
ASCSIM_FN void asc_set_mask_norm() { set_mask_norm(); }
ASCSIM_FN void asc_set_vector_mask(uint64_t high, uint64_t low) { set_vector_mask(high, low); }
ASCSIM_FN void asc_get_cmp_mask(__ubuf__ void* dst) { get_cmpmask(dst); }
ASCSIM_FN void asc_set_cmp_mask(__ubuf__ void* src) { set_cmpmask(src); }
ASCSIM_FN int64_t asc_get_acc_val() { return get_acc_val(); }
ASCSIM_FN int64_t asc_get_rsvd_count() { return get_rsvd_cnt(); }
ASCSIM_FN void asc_get_vms4_sr(uint16_t counts[4]) {
    AscendC::GetMrgSortResult(counts[0], counts[1], counts[2], counts[3]);
}
ASCSIM_FORM(asc_set_va_reg, (typename T), (ub_addr8_t which, __ubuf__ T** pointers),
            set_va_reg_sb(which, reinterpret_cast<const uint64_t*>(pointers)))

#undef ASCSIM_C_UNARY
#undef ASCSIM_C_WITH_SCALAR
#undef ASCSIM_C_BINARY
#undef ASCSIM_C_REDUCTION
#undef ASCSIM_C_EXTREMES
#undef ASCSIM_C_COMPARISONS
