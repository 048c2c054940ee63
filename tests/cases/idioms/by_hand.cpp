// Tensors that a kernel places through the public fields of their address. Unless it is faulty, an entry gives y = 3x.
// This file is not linted: only ascsim's front end finds some of its names.
#define K_MAX_SHAPE_DIM 0
#include "kernel_operator.h"
using namespace AscendC;

// A kernel's own names win over those that only some versions of the vendor's headers have.
constexpr int DOUBLE_FACTOR = 9;
constexpr int B8_DATA_NUM_PER_BLOCK = 5;
static_assert(DOUBLE_FACTOR + B8_DATA_NUM_PER_BLOCK + SIXTEEN == 30 && EIGHT + FORTYEIGHT == 56);
static_assert(TOTAL_L1_SIZE == 524160 && AscendC::F32_NEG_INF == 0xff800000 && F32_NAN == 0x7fc00000);
static_assert(SizeOfBits<int4b_t>::value == 4 && SizeOfBits<complex64>::value == 64 && INVALID_TEVENTID == -1);
static_assert(GetPhyType(TPosition::VECOUT) == Hardware::UB && GetPhyType(TPosition::B2) == Hardware::L0B);
static_assert(SupportBytes<half, 2, 4>() && !SupportEnum<CMPMODE::LT, CMPMODE::GT>() && IsHalfByteDataType<int4b_t>());

constexpr int kLength = 64;

__aicore__ inline GlobalTensor<float> Bind(GM_ADDR data) {
    GlobalTensor<float> tensor;
    tensor.address_ = reinterpret_cast<__gm__ float*>(data);
    return tensor;
}

extern "C" __global__ __aicore__ void fields(GM_ADDR x, GM_ADDR y) {
    LocalTensor<float> tile, same, in_l1, pointed;
    tile.InitBuffer(256, kLength);
    tile.address_.logicPos = static_cast<uint8_t>(TPosition::VECIN);
    same.SetAddr(tile.address_);
    in_l1.InitBuffer(512, 8);
    in_l1.address_.logicPos = static_cast<uint8_t>(TPosition::A1);
    pointed.address_.logicPos = tile.address_.logicPos;
    pointed.address_.bufferAddr = tile.GetPhyAddr();
    pointed.address_.bufferAddr += 1024;
    assert(pointed.address_.bufferAddr == 1280 && same.address_.dataLen == 256 && in_l1.GetPosition() == 1);

    uint32_t factors[2];
    const uint32_t given[] = {3, 4};
    copy_data_align64(reinterpret_cast<uint8_t*>(factors), reinterpret_cast<const uint8_t*>(given), sizeof(given));
    TRACE_START(TraceId::SoftMax);
    DataCopy(tile, Bind(x), kLength);
    PipeBarrier<PIPE_ALL>();
    Muls(pointed, same, static_cast<float>(static_cast<int32_t>(factors[0])), kLength);
    PipeBarrier<PIPE_ALL>();
    GlobalTensor<float> out = Bind(y);
    DataCopy(out, pointed, kLength / 2);
    out.SetAddr(kLength / 2);
    assert(out.address_ == reinterpret_cast<__gm__ float*>(y) + kLength / 2);
    DataCopy(out, GetTPipePtr()->GetAbsAddr<TPosition::VECOUT, float>(1280 + 128, kLength / 2), kLength / 2);
}

template <int kCopied>
__aicore__ void ThroughHandles(GM_ADDR x, GM_ADDR y) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    TBuf<TPosition::VECCALC> result;
    pipe.InitBuffer(queue, 1, kLength * sizeof(float));
    pipe.InitBuffer(result, kLength * sizeof(float));
    const LocalTensor<float> filled = queue.AllocTensor<float>();
    LocalTensor<float> in, out;
    in.SetAddr(queue.GetBufferAddr(filled.GetBufferHandle()));
    DataCopy(in, Bind(x), kCopied);  // @copy
    queue.EnQue(filled.GetBufferHandle());
    const TBufHandle handle = queue.DeQue();
    out.SetAddr(result.GetBufferAddr(result.Get<float>().GetBufferHandle()));
    PipeBarrier<PIPE_ALL>();
    Muls(out, in, 3.0f, kLength);
    queue.FreeBuffer(handle);
    assert(queue.HasIdleBuffer());
    PipeBarrier<PIPE_ALL>();
    DataCopy(Bind(y), out, kLength);
}
extern "C" __global__ __aicore__ void handles(GM_ADDR x, GM_ADDR y) { ThroughHandles<kLength>(x, y); }
extern "C" __global__ __aicore__ void overrun(GM_ADDR x, GM_ADDR y) { ThroughHandles<kLength + 8>(x, y); }

extern "C" __global__ __aicore__ void racing(GM_ADDR x, GM_ADDR y) {
    LocalTensor<float> first, second;
    first.address_.bufferAddr = 0;
    second.InitBuffer(0, kLength);
    DataCopy(first, Bind(x), kLength);    // @fill
    Muls(second, second, 3.0f, kLength);  // @use
    PipeBarrier<PIPE_ALL>();
}

/// y is the conjugate of x.
extern "C" __global__ __aicore__ void conjugate(GM_ADDR x, GM_ADDR y) {
    GlobalTensor<complex64> in, out;
    in.SetGlobalBuffer(reinterpret_cast<__gm__ complex64*>(x));
    out.SetGlobalBuffer(reinterpret_cast<__gm__ complex64*>(y));
    const LocalTensor<complex64> tile(TPosition::VECCALC, 0, 4);
    DataCopy(tile, in, 4);
    PipeBarrier<PIPE_ALL>();
    for (int i = 0; i < 4; ++i) tile.SetValue(i, complex64(tile.GetValue(i).real, -tile.GetValue(i).imag));
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, tile, 4);
}

struct Tiles {
    uint32_t rows;
    uint16_t columns, depth;
};
constexpr uint8_t kTileBytes[] = {4, 0, 0, 0, 16, 0, 1, 1};
static_assert(convert_from_bytes<Tiles>(kTileBytes).depth == 257);

extern "C" __global__ __aicore__ void traits(GM_ADDR x, GM_ADDR y) {
    constexpr Tiles kTiles = convert_from_bytes<Tiles>(kTileBytes);
    auto layout = MakeLayout(MakeShape(kTiles.rows, kTiles.columns), MakeStride(16, 1));
    LocalMemAllocator<Hardware::UB> allocator;
    const auto tile = allocator.Alloc<TensorTrait<float, TPosition::VECCALC, decltype(layout)>>(layout);
    assert(Std::get<0>(tile.GetShape()) == 4 && Std::get<0>(tile[16].GetTensorTrait().GetStride()) == 16);
    LocalTensor<float> plain;
    plain.SetAddr(tile.address_);
    DataCopy(plain, Bind(x), tile.GetLayout().GetSize());
    PipeBarrier<PIPE_ALL>();
    if (GetBlockNum() > 1) AtomicAdd(reinterpret_cast<__gm__ float*>(y), 1.0f);  // @atomic
    DataCopy(Bind(y), plain, kLength);
}

/// What a kernel that is shared with other chips has. Only the first block gets as far as the copy.
extern "C" __global__ __aicore__ void shared(GM_ADDR x, GM_ADDR y) {
    static_assert(GetUBSizeInBytes() == 0 && GetVecLen() == 0);
    OOMInit();
    InitDump(false, DUMP_UINTSIZE);
    auto* word = reinterpret_cast<__gm__ uint32_t*>(y);
    uint32_t magic = 0, shift = 0;
    switch (GetBlockIdxImpl() + GetSubBlockIdxImpl() + GetTaskRationImpl() - 1) {
        case 0: break;
        case 1: get_para_base(); break;  // @arguments
        case 2: AtomicCas(word, AtomicMax(word, 1), AtomicMin(word, AtomicExch(word, 2))); break;
        case 3: GetUintDivMagicAndShift(magic, shift, GetRuntimeUBSize() + GetSpr<SpecialPurposeReg::AR>()); break;
        case 4: ClearSpr<SpecialPurposeReg::AR>(); break;
        default:
            if (GetSaturationStrategy() == OverrideStrategy::USE_API)
                SetSaturationStrategy<OverrideStrategy::USE_GLOBAL>();
    }
    auto layout = MakeLayout(MakeShape(kLength), MakeStride(1));
    GlobalTensor<TensorTrait<float, TPosition::GM, decltype(layout)>> described;
    described.SetTensorTrait(layout);
    const LocalTensor<float> tile(TPosition::VECCALC, 0, kLength);
    const MutexID id = AllocMutexID();
    Mutex::Lock<PIPE_MTE2>(id);
    DataCopy(tile, Bind(x), described[0].GetLayout().GetSize());
    Mutex::Unlock<PIPE_MTE2>(id);
    ReleaseMutexID(id);
    PipeBarrier<PIPE_ALL>();
    DataCopy(Bind(y), tile, kLength);
}
