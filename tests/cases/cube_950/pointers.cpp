// The cube calls of the C API.
#include "c_api/asc_simd.h"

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

/// A convolution of 3 x 3 over two bands of an image, which a looped copy cuts out. Its rows of 12 channels are padded
/// to 16 with ones, and the border of the window is 2. The scales of the result go through the Fixpipe buffer.
extern "C" __global__ __cube__ void convolved(__gm__ half* a, __gm__ half* b, __gm__ float* scales, __gm__ float* c) {
    __cbuf__ uint64_t scales_l1[16];
    __cbuf__ half a_l1[4 * 4 * 16], b_l1[16 * 144];
    __ca__ half left[16 * 144];
    __cb__ half right[16 * 144];
    __cc__ float sum[16 * 16];
    __fbuf__ uint64_t table[32];
    asc_set_gm2l1_pad(0x3C00);
    asc_set_gm2l1_loop_size(2, 2);
    asc_set_gm2l1_loop1_stride(5 * 24, 4 * 32);
    asc_set_gm2l1_loop2_stride(3 * 5 * 24, 2 * 4 * 32);
    asc_copy_gm2l1_align(a_l1, a, 4, 24, 0, 4, true, 0, 24, 32);
    asc_set_gm2l1_loop_size(1, 1);
    asc_copy_gm2l1(scales_l1, scales, 1, 4, 0, 0, 0);
    asc_set_gm2l1_nz_para(16ULL << 32 | 1 << 16 | 1);
    asc_copy_gm2l1_nd2nz_sync(b_l1, b, 288, 0, 16, 144, 0, false);
    asc_l13d_fmatrix_config image;
    image.l1_height = image.l1_width = 4;
    image.padding_left_size = image.padding_right_size = image.padding_top_size = image.padding_bottom_size = 1;
    asc_set_l13d_fmatrix(image);
    asc_set_l13d_padding(half(2));
    asc_load3d_v2_config repeat;
    repeat.config |= 1ULL << 32;
    asc_set_l13d_rpt(repeat);
    asc_copy_l12l0a(left, a_l1, 144, 16, 0, 0, 1, 1, 3, 3, 1, 1, false, false, false, false, 16);
    asc_copy_l12l0b(right, b_l1, 0, 0, 1, 9, 1, 1);
    // If the second copy were too long, it would overwrite the scales.
    asc_copy_l12fb_sync(table + 16, scales_l1, 128);
    asc_copy_l12fb_sync(table, b_l1, 128);
    asc_mmad_sync(sum, left, right, 16, 144, 16, 0, false, false, true);
    asc_set_l0c2gm_nz2nd(1, 0, 0);
    asc_set_l0c2gm_config(0, 1, false);
    asc_copy_l0c2gm(c, sum, 16, 16, 16, 16, 0, 0, 0, VQF322F32_PRE, 1, false, true, NoConv, 0, false, 0, false, false,
                    false, false);
}

extern "C" __global__ __cube__ void modes() {
    const auto show = [] { AscendC::printf("%llx\n", get_ctrl() >> 44 & 0x8E); };
    asc_enable_hif8();
    asc_enable_hf32();
    asc_enable_hf32_trans(1);
    asc_set_mmad_direction_n();
    show();
    asc_enable_fp8();
    asc_set_fp32_mode();
    asc_set_mmad_direction_m();
    show();
    asc_l13d_fmatrix_config image;
    image.l1_height = 3;
    image.l1_width = 5;
    asc_set_l13d_fmatrix_b(image);  // @sides
}
