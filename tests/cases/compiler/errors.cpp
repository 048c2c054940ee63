// One thing that does not compile for each value of ERROR.
#include "kernel_operator.h"

#if ERROR == 1
#include "aclnn_add_custom.h"  // @aclnn
#elif ERROR == 2
#include "my_tiling.h"  // @header
#endif

struct NoNumber {};
__aicore__ void Elsewhere();

#if ERROR == 12
__aicore__ void Clear(GM_ADDR bytes) {}
__aicore__ void Clear(__ubuf__ uint8_t* bytes) {}  // @spaces
#elif ERROR == 13
__aicore__ void Clear(GM_ADDR bytes) {}
__aicore__ void Clear(__gm__ uint8_t* bytes) {}  // @twice
#elif ERROR == 14
template <class T>
struct IsGlobal {};
template <class T>
struct IsGlobal<__gm__ T> {};  // @specialisation
#elif ERROR == 15
using namespace AscendC::MicroAPI;      // @directive
#elif ERROR == 28
__simd_vf__ void on_registers() {}  // @qualifier
#elif ERROR == 16
#define Blocking 1
#include "tiling/tiling_api.h"  // @include
#endif

__global__ __aicore__ void faulty() {
#if ERROR == 3
    AscendC::Reg::RegTensor<float> value;  // @register
#elif ERROR == 4
    AscendC::GetBlockIndex();                    // @typo
#elif ERROR == 5
    GetBlockIdx();             // @namespace
#elif ERROR == 6
    AscendC::printf("%d", NoNumber{});  // @inside
#elif ERROR == 7
    Elsewhere();                    // @undefined
#elif ERROR == 8
    AscendC::Abs(AscendC::LocalTensor<half>(), AscendC::LocalTensor<float>(), 8);  // @types
#elif ERROR == 9
    AscendC::Abs<half>(AscendC::LocalTensor<half>());  // @form
#elif ERROR == 11
    constexpr AscendC::ExpConfig config{};  // @config
#elif ERROR == 17
    AscendC::LocalTensor<float>().ToFile("a.bin");  // @member
#elif ERROR == 18
    AscendC::LocalTensor<half>().FreeTensor();  // @other_class
#elif ERROR == 19
    NoNumber{}.ToFile("a.bin");  // @own_member
#elif ERROR == 20
    aclrtSetDevice(0);  // @not_included
#elif ERROR == 21
    asm volatile("bar.all");  // @assembly
#elif ERROR == 22
    int block = 0;
    asm volatile("mov %0, COREID" : "=j"(block));  // @constraint
#elif ERROR == 23
    const int length = LENGTH;  // @define
#elif ERROR == 24
    using namespace AscendC;
    Gemm(LocalTensor<half>());  // @near
#elif ERROR == 25
    AscendC::DataCopy(AscendC::LocalTensor<half>(), NoNumber{}, 8);  // @many_forms
#elif ERROR == 26
    get_pc();  // @built_in
#elif ERROR == 27
    const auto width = AscendC::VECTOR_REG_WIDTH_2XVL;  // @constant
#endif
}
