// The cube calls of the C API and the tensor API. It is not linted, since it builds for the 950 only.
#include "c_api/asc_simd.h"
#include "tensor_api/tensor.h"

extern "C" __global__ __cube__ void scaled(__gm__ fp8_e5m2_t* a, __gm__ half* a_scales, __gm__ fp8_e4m3fn_t* b,
                                           __gm__ half* b_scales, __gm__ float* c) {
    __cbuf__ fp8_e5m2_t a_l1[4096];
    __cbuf__ fp8_e4m3fn_t b_l1[4096];
    __cbuf__ half a_pairs[64], b_pairs[64];
    __ca__ fp8_e5m2_t unused[512], left[4096];
    __cb__ fp8_e4m3fn_t right[4096];
    __cc__ float sum[4096];
    asc_set_gm2l1_nz_para(64ULL << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_nd2nz(a_l1, a, 64, 0, 64, 64, 0, false);
    asc_copy_gm2l1_nd2nz(b_l1, b, 64, 0, 64, 64, 0, false);
    asc_set_gm2l1_nz_para(1ULL << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_dn2nz(a_pairs, a_scales, 2, 0, 1, 64, 0, false);
    asc_copy_gm2l1_dn2nz_sync(b_pairs, b_scales, 2, 0, 1, 64, 0, false);
    asc_copy_l12l0a(left, a_l1, 0, 0, 4, 2, 4, 4);
    asc_copy_l12l0b(right, b_l1, 0, 0, 4, 2, 4, 4);
    asc_copy_l12l0a_mx(reinterpret_cast<uint64_t>(left) / 16, a_pairs, 0, 0, 4, 1, 1, 1);
    asc_copy_l12l0b_mx_sync(reinterpret_cast<uint64_t>(right) / 16, b_pairs, 0, 0, 4, 1, 1, 1);
    asc_mmad_mx_sync(sum, left, right, 64, 64, 64, 0, false, false, true);
    asc_set_l0c2gm_nz2nd(1, 0, 0);
    asc_copy_l0c2gm(c, sum, 64, 64, 64, 64, 0, 0, 0, NoQuant, 0, false, true, NoConv, 0, false, 0, false, false, false,
                    false);
}

/// a @ b in two steps along k, from the larger matrices of which they are the lower right corners.
extern "C" __global__ __cube__ void corners(__gm__ half* a, __gm__ half* b, __gm__ float* c) {
    using namespace AscendC::Te;
    __cbuf__ half a_l1[48 * 64], b_l1[64 * 32];
    __ca__ half a_l0[48 * 32];
    __cb__ half b_l0[32 * 32];
    __cc__ float c_l0[48 * 32];
    const auto left = MakeTensor(MakeMemPtr(a_l1), MakeFrameLayout<NZLayoutPtn, half>(40, 64));
    const auto right = MakeTensor(MakeMemPtr(b_l1), MakeFrameLayout<NZLayoutPtn, half>(64, 24));
    const auto x = MakeTensor(MakeMemPtr(a_l0), MakeFrameLayout<NZLayoutPtn, half>(40, 32));
    const auto y = MakeTensor(MakeMemPtr(b_l0), MakeFrameLayout<ZNLayoutPtn, half>(32, 24));
    const auto sum = MakeTensor(MakeMemPtr(c_l0), MakeFrameLayout<NZLayoutPtn>(40, 24));
    Copy(MakeCopy(CopyGM2L1{}), left,
         MakeTensor(MakeMemPtr(a), MakeFrameLayout<NDExtLayoutPtn>(64, 64)).Slice(MakeCoord(24, 0), MakeShape(40, 64)));
    Copy(MakeCopy(CopyGM2L1{}), right,
         MakeTensor(MakeMemPtr(b), MakeFrameLayout<DNExtLayoutPtn>(64, 64)).Slice(MakeCoord(0, 40), MakeShape(64, 99)));
    for (int done = 0; done < 64; done += 32) {
        AscendC::PipeBarrier<PIPE_ALL>();
        Copy(MakeCopy(CopyL12L0A{}), x, left.Slice(MakeCoord(0, done), MakeShape(40, 32)));
        Copy(MakeCopy(CopyL12L0B{}), y, right.Slice(MakeCoord(done, 0), MakeShape(32, 24)));
        AscendC::PipeBarrier<PIPE_ALL>();
        Mmad(MakeMmad(MmadOperation{}).with(MmadParams(40, 24, 32, 0, done == 0)), sum, x, y);
    }
    AscendC::PipeBarrier<PIPE_ALL>();
    Copy(MakeCopy(CopyL0C2GM{}), MakeTensor(MakeMemPtr(c), MakeFrameLayout<NDExtLayoutPtn>(40, 24)), sum);
}
