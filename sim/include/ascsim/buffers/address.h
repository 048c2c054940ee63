// TBuffAddr and TBufHandle, with which a kernel places a LocalTensor by hand.
#pragma once

#include "ascsim/core/types.h"

/// A public field of the vendor's classes. Ours is a pair of functions, because the checks need to know of a change.
/// An editor that reads these headers without -fdeclspec gets the name alone.
#ifdef __is_identifier
#if !__is_identifier(__declspec)
#define ASCSIM_FIELD(Type, name, reader, writer) __declspec(property(get = reader, put = writer)) Type name
#endif
#endif
#ifndef ASCSIM_FIELD
#define ASCSIM_FIELD(Type, name, reader, writer) static Type name
#endif

namespace ascsim_api {

/// A handle holds its buffer's number, start and length. No local memory has 2^24 bytes.
ASCSIM_FN AscendC::TBufHandle handle_of(const Tensor& tensor) {
    const uint64_t bits = uint64_t{tensor.buffer} << 48 | static_cast<uint64_t>(tensor.origin) << 24 | tensor.capacity;
    return reinterpret_cast<AscendC::TBufHandle>(tensor.buffer == 0 ? 0 : bits);
}

ASCSIM_FN Tensor buffer_of(AscendC::TBufHandle handle, AscendC::TPosition position) {
    const auto bits = reinterpret_cast<uint64_t>(handle);
    const int64_t start = bits >> 24 & 0xffffff;
    const uint32_t bytes = bits & 0xffffff;
    if (handle == nullptr) return {};
    return {start,
            start,
            bytes,
            bytes,
            static_cast<uint16_t>(bits >> 48),
            space_of(position),
            static_cast<uint8_t>(position)};
}

}  // namespace ascsim_api

namespace AscendC {

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

/// Only PopStackBuffer takes one, and ours keeps nothing in it.
struct TBufType {};

/// A tensor that is copied whole keeps its buffer, and every check. One that is put together field by field has no
/// length that the chip reads, so only the end of its memory bounds it.
struct TBuffAddr {
    ASCSIM_FIELD(uint32_t, dataLen, length, set_length);
    ASCSIM_FIELD(uint32_t, bufferAddr, offset, move_to);
    ASCSIM_FIELD(TBufHandle, bufferHandle, handle, set_handle);
    ASCSIM_FIELD(uint8_t, logicPos, position, set_position);

    ASCSIM_FN uint32_t length() const { return static_cast<uint32_t>(raw.size); }
    ASCSIM_FN void set_length(uint32_t bytes) {
        raw.size = bytes;
        if (raw.buffer == 0 && !holds(raw.address + bytes - 1)) unbind();
    }

    ASCSIM_FN uint32_t offset() const { return static_cast<uint32_t>(raw.address); }
    /// It takes an offset, or a pointer as GetPhyAddr gives one.
    ASCSIM_FN void move_to(uint64_t address) {
        if (raw.space == ascsim_abi::Space::None) set_position(static_cast<uint8_t>(TPosition::VECCALC));
        if (address > UINT32_MAX) {
            raw.address = 0;
            address -= reinterpret_cast<uint64_t>(ascsim_pointer(&raw));
        }
        raw.address = static_cast<uint32_t>(address);
        if (raw.buffer == 0 || !holds(raw.address)) unbind();
    }

    ASCSIM_FN TBufHandle handle() const { return ascsim_api::handle_of(raw); }
    ASCSIM_FN void set_handle(TBufHandle handle) {
        if (handle == nullptr) return unbind();
        const ascsim_abi::Tensor whole = ascsim_api::buffer_of(handle, TPosition::MAX);
        raw.buffer = whole.buffer;
        raw.origin = whole.origin;
        raw.capacity = whole.capacity;
    }

    ASCSIM_FN uint8_t position() const { return raw.position; }
    ASCSIM_FN void set_position(uint8_t position) {
        const ascsim_abi::Space space = ascsim_api::space_of(TPosition(position));
        if (raw.capacity == 0 || (raw.buffer != 0 && raw.space != ascsim_abi::Space::None && space != raw.space))
            unbind();
        raw.space = space;
        raw.position = position;
    }

    ascsim_abi::Tensor raw = {};

private:
    ASCSIM_FN bool holds(int64_t address) const { return address >= raw.origin && address < raw.origin + raw.capacity; }
    ASCSIM_FN void unbind() {
        raw.buffer = 0;
        raw.origin = 0;
        raw.capacity = INT32_MAX;
    }
};

}  // namespace AscendC
