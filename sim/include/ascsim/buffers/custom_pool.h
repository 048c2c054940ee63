// EXTERN_IMPL_BUFPOOL: the members with which a kernel's own class lays out the buffers of a pool.
#pragma once

#include "ascsim/buffers/pipe.h"

namespace ascsim_api {

template <TPosition position>
struct CustomPool {
    uint32_t number = 0;
    uint32_t address = 0;
    uint8_t buffers = 0;

    /// InitBufPool assigns the runtime's number to a pool's member `pool`.
    ASCSIM_FN void operator=(uint32_t pool) {
        number = pool;
        Rewind();
    }
    ASCSIM_FN operator uint32_t() const { return number; }
    ASCSIM_FN void Rewind() {
        address = number == 0 ? 0 : ascsim_pool_start(number, space_of(position));
        buffers = 0;
    }
};

}  // namespace ascsim_api

#define EXTERN_IMPL_BUFPOOL(EXT_BUFPOOL, POSITION, BUFID_SIZE)            \
public:                                                                   \
    static constexpr AscendC::TPosition poolPos = POSITION;               \
    static constexpr uint32_t kMostBuffers = BUFID_SIZE;                  \
    ascsim_api::CustomPool<POSITION> pool;                                \
    void Init() { pool.Rewind(); }                                        \
    void Reset() {                                                        \
        ascsim_reset_pool(pool);                                          \
        pool.Rewind();                                                    \
    }                                                                     \
    AscendC::TBufHandle GetBufHandle(uint8_t) { return nullptr; }         \
    void SetCurAddr(uint32_t curAddr) { pool.address = curAddr; }         \
    uint32_t GetCurAddr() { return pool.address; }                        \
    void SetCurBufSize(uint8_t curBufSize) { pool.buffers = curBufSize; } \
    uint8_t GetCurBufSize() { return pool.buffers; }
