// The narrow interface between a compiled kernel and the simulator. The Ascend C headers are thin templates over these
// functions, so that a kernel compiles quickly. A function that finds a fatal fault reports it and does not return.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "isa/dtype_table.h"
#include "isa/opcodes.h"
#include "isa/rule.h"
#include "isa/space.h"

#define ASCSIM_EXPORT __attribute__((visibility("default")))

namespace ascsim_abi {

using ascsim::DType;
using ascsim::Opcode;
using ascsim::Space;

// These mirror the model's enumerations, value for value.
enum class Pipe : uint8_t { Scalar, Mte1, Cube, Fixpipe, Mte2, Vector, Mte3, All };
enum class Result : uint8_t { CompareMaskLow, CompareMaskHigh, ReduceSum, ReduceExtreme, GatheredCount, MergeCounts };

/// What LocalTensor and GlobalTensor hold. All zeros for a tensor that refers to nothing.
struct Tensor {
    /// Local: the byte offset in its memory. GM: a host pointer.
    int64_t address;
    /// Local: the offset at which its buffer starts. GM: the pointer that SetGlobalBuffer was given.
    int64_t origin;
    /// The bytes from `address` to the tensor's end, as GetSize reports them. Zero for GM bound without a length.
    int64_t size;
    /// Local: the bytes in its buffer. GM: zero, or the call site that bound it without a length.
    uint32_t capacity;
    /// Local: the buffer's number, or zero if no InitBuffer made it.
    uint16_t buffer;
    Space space;
    /// Local: its TPosition. GM: nonzero to bypass L2.
    uint8_t position;
};

struct Operand {
    const Tensor* tensor;
    DType dtype;
    /// In 32-byte blocks, start to start. Only vector operations read them.
    int32_t block_stride;
    int32_t repeat_stride;
};

enum class MaskForm : uint8_t {
    /// The instruction has no lanes, or ignores the mask. The register keeps its value.
    None,
    /// The count form: `mask[0]` elements. Afterwards the register is full, and in normal mode.
    Count,
    /// The first `mask[0]` lanes, or in counter mode that many elements. It stays in the register.
    Continuous,
    /// One bit a lane, low word first, or in counter mode `mask[0]` elements. It stays in the register.
    Bits,
    /// isSetMask=false: whatever the register holds.
    Register,
};

/// What an instruction does. ascsim_api::with() makes one that has parameters; without them, all are zero.
struct Operation {
    Opcode opcode;
    /// The size of the opcode's parameter struct in words of 64 bits, and the struct.
    uint32_t words;
    const void* parameters;
    /// Whether it is one of our own steps for a library call. Those may do all that an Atlas A2 does, on any chip.
    bool stands_in = false;
};

/// One copy or compute instruction.
struct Call {
    /// The API call's name, for reports. It must be a string literal.
    const char* api;
    Operation operation;
    /// The destination, then the sources; a null tensor for one that is unused.
    Operand operands[6];
    MaskForm form;
    uint64_t mask[2];
    int64_t repeats;
    uint64_t scalar;
    /// For Instruction::listed.
    const Operand* listed;
    uint32_t listed_count;
};

/// The scalar unit's registers. An instruction takes the mask, atomic and control registers with it as it is issued;
/// the headers read the others back and pass them as parameters. Constants cost no time and cannot be set.
enum class Register : uint8_t {
    MaskLow,
    MaskHigh,
    MaskIsCounter,
    AtomicMode,
    AtomicType,
    Control,
    PadValue,
    DeqScale,
    SystemWorkspace,
    CurrentPipe,
    /// Whether loop mode is on for copies to GM, and from it.
    StoresLoop,
    LoadsLoop,
    /// Further registers that only the headers give a meaning.
    FirstSpare,
    LastSpare = FirstSpare + 15,
    // Constants.
    BlockIdx,
    BlockNum,
    SubBlockIdx,
    SubBlockNum,
    TaskRatio,
    CubeCoresPerBlock,
    VectorCoresPerBlock,
    UserWorkspaceOffset,
    UbCapacity,
    ReservedUb,
    SystemCycle,
};

/// Where a queue's buffers lie, and the pipes that its ready event runs between.
struct QueueKind {
    Space space;
    uint8_t position;
    Pipe producer;
    Pipe consumer;
    int32_t depth;
};

/// A buffer that the kernel places itself, in bytes.
struct Placement {
    int64_t address;
    int64_t length;
};

enum class QueueQuestion : uint8_t { Enqueued, Vacancies, IdleBuffers };
enum class PipeEnd : uint8_t { Reset, Destroy, DestroyWithoutBarrier };
/// The first three end the launch. WrongResult is an error that it goes on after.
enum class Complaint : uint8_t { Unsupported, BadParameter, Assertion, WrongResult };

/// An argument of printf. The device's printf goes by the arguments' types, not by the format's length modifiers.
struct Printable {
    enum Kind : uint8_t { Integer, Real, Text, Pointer } kind;
    uint8_t bytes;
    uint64_t bits;
};

}  // namespace ascsim_abi

extern "C" {

/// The built-in variables block_idx and block_num of the core that is running.
ASCSIM_EXPORT extern int64_t ascsim_block_idx;
ASCSIM_EXPORT extern int64_t ascsim_block_num;

/// An instruction for a pipe or memory that this kind of core lacks is dropped, as in a mixed kernel on the chip.
ASCSIM_EXPORT void ascsim_issue(const ascsim_abi::Call* call);

ASCSIM_EXPORT void ascsim_set_register(ascsim_abi::Register which, uint64_t value);
ASCSIM_EXPORT uint64_t ascsim_get_register(ascsim_abi::Register which);
/// Reads a register that vector instructions write. It waits for the vector pipe first.
ASCSIM_EXPORT uint64_t ascsim_get_result(ascsim_abi::Result which);

// Ordering within a core.
ASCSIM_EXPORT void ascsim_set_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id);
ASCSIM_EXPORT void ascsim_wait_flag(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id);
ASCSIM_EXPORT void ascsim_barrier(ascsim_abi::Pipe pipe);
/// For use inside an API call: a set and a wait on an id of its own, or a barrier if the two pipes are the same.
ASCSIM_EXPORT void ascsim_order(ascsim_abi::Pipe from, ascsim_abi::Pipe to);
/// Tells the reports that code of our own stands in for this call of the vendor's library.
ASCSIM_EXPORT void ascsim_library_call(const char* name);
/// The lowest free id of an event, which is taken if `take` is set.
ASCSIM_EXPORT int32_t ascsim_event_id(ascsim_abi::Pipe from, ascsim_abi::Pipe to, bool take);
ASCSIM_EXPORT void ascsim_release_event_id(ascsim_abi::Pipe from, ascsim_abi::Pipe to, int32_t id);
ASCSIM_EXPORT void ascsim_lock(ascsim_abi::Pipe pipe, int32_t mutex, bool blocks);
ASCSIM_EXPORT void ascsim_unlock(ascsim_abi::Pipe pipe, int32_t mutex);
ASCSIM_EXPORT int32_t ascsim_allocate_mutex();
ASCSIM_EXPORT void ascsim_release_mutex(int32_t mutex);

// Ordering between cores.
ASCSIM_EXPORT void ascsim_cross_core_set(int32_t mode, ascsim_abi::Pipe pipe, int32_t id);
ASCSIM_EXPORT void ascsim_cross_core_wait(int32_t id);
/// On a chip whose pipes can wait for other cores, it holds only `pipe`. Other chips ignore the first two arguments.
ASCSIM_EXPORT void ascsim_cross_core_wait_in(int32_t mode, ascsim_abi::Pipe pipe, int32_t id);
/// These check the launch for a call that needs all its blocks to run at once, or cores of both kinds.
ASCSIM_EXPORT void ascsim_needs_all_blocks(const char* api);
ASCSIM_EXPORT void ascsim_needs_both_kinds(const char* api);

// Buffers and queues. Pool 0 is the TPipe itself. Queue and pool numbers start at 1, so zero means "not initialised".
/// Gives the pool number that the TPipe passes from now on: zero, unless it is `constructed` while another has buffers.
ASCSIM_EXPORT uint32_t ascsim_pipe_begin(bool constructed);
ASCSIM_EXPORT void ascsim_pipe_end(ascsim_abi::PipeEnd how);
ASCSIM_EXPORT void ascsim_init_buffer(uint32_t pool, ascsim_abi::Space space, uint8_t position, int64_t bytes,
                                      ascsim_abi::Tensor* buffer);
ASCSIM_EXPORT uint32_t ascsim_init_queue(uint32_t pool, const ascsim_abi::QueueKind* kind, int32_t buffers,
                                         int64_t bytes);
ASCSIM_EXPORT uint32_t ascsim_place_queue(const ascsim_abi::QueueKind* kind, const ascsim_abi::Placement* places,
                                          int32_t buffers);
/// A pool of `bytes` cut from `parent`, or lying over the pool `shared` if that is not zero.
ASCSIM_EXPORT uint32_t ascsim_init_pool(uint32_t parent, ascsim_abi::Space space, int64_t bytes, uint32_t shared,
                                        uint32_t most_buffers);
ASCSIM_EXPORT void ascsim_reset_pool(uint32_t pool);
/// For a pool that lays out its own buffers: where it starts, and where its next buffer goes.
ASCSIM_EXPORT uint32_t ascsim_pool_start(uint32_t pool, ascsim_abi::Space space);
ASCSIM_EXPORT void ascsim_seek_pool(uint32_t pool, ascsim_abi::Space space, uint32_t address);
/// All of a memory that InitBuffer has not given out, as scratch space. Its size is zero if there is none.
ASCSIM_EXPORT void ascsim_spare_buffer(ascsim_abi::Space space, ascsim_abi::Tensor* buffer);
ASCSIM_EXPORT void ascsim_alloc_tensor(uint32_t queue, ascsim_abi::Tensor* tensor);
/// `from` and `to` replace the queue's ready event, unless both are Pipe::All.
ASCSIM_EXPORT void ascsim_enque(uint32_t queue, const ascsim_abi::Tensor* tensor, ascsim_abi::Pipe from,
                                ascsim_abi::Pipe to);
ASCSIM_EXPORT void ascsim_deque(uint32_t queue, ascsim_abi::Tensor* tensor);
ASCSIM_EXPORT void ascsim_free_tensor(uint32_t queue, const ascsim_abi::Tensor* tensor);
ASCSIM_EXPORT void ascsim_free_queue_events(uint32_t queue);
ASCSIM_EXPORT int32_t ascsim_ask_queue(uint32_t queue, ascsim_abi::QueueQuestion question);

// The scalar unit's loads and stores, `offset` bytes into a tensor. Those of GM go through its data cache.
ASCSIM_EXPORT void ascsim_load(const ascsim_abi::Tensor* tensor, int64_t offset, void* value, uint32_t bytes);
ASCSIM_EXPORT void ascsim_store(const ascsim_abi::Tensor* tensor, int64_t offset, const void* value, uint32_t bytes);
/// For operator(): orders the scalar unit as a load and a store would, and gives a pointer to the element.
ASCSIM_EXPORT void* ascsim_element(const ascsim_abi::Tensor* tensor, int64_t offset, uint32_t bytes);
/// The host pointer to a tensor's first byte. For UB its low 32 bits are the offset, where the host allows.
ASCSIM_EXPORT void* ascsim_pointer(const ascsim_abi::Tensor* tensor);
/// Reaches GM past the data cache. `update` gets the bytes, may change them if `writes`, and is atomic if both
/// `reads` and `writes` are set.
ASCSIM_EXPORT void ascsim_access_uncached(void* pointer, uint32_t bytes, bool reads, bool writes,
                                          void (*update)(void* bytes, void* context), void* context);
/// Says that the next such load is of a software barrier that waits on this word.
ASCSIM_EXPORT void ascsim_will_poll(const int32_t* word);
/// Writes back and drops the data cache's line at a GM pointer, or every line for null.
ASCSIM_EXPORT void ascsim_flush_cache(const void* pointer);
ASCSIM_EXPORT void ascsim_preload_cache(const void* pointer);
/// Reads the tiling data, which the chip copies to the stack at a kernel's start. It needs no values.
ASCSIM_EXPORT void ascsim_load_tiling(void* copy, const void* tiling, uint32_t bytes);

// Talking to the user.
ASCSIM_EXPORT void ascsim_print(const char* format, const ascsim_abi::Printable* arguments, size_t count);
/// Prints a tensor as it is once every earlier instruction is complete, in rows of `row` elements if that is not zero.
ASCSIM_EXPORT void ascsim_dump(const ascsim_abi::Operand* tensor, uint32_t label, uint32_t count, uint32_t row);
ASCSIM_EXPORT void ascsim_fail_assertion(const char* condition, const char* format,
                                         const ascsim_abi::Printable* arguments, size_t count);
/// The message is a printf format.
ASCSIM_EXPORT void ascsim_complain(ascsim_abi::Complaint kind, const char* hint, const char* format, ...);
/// Reports a broken rule, and ends the launch if its effect is Stops. `found` is a printf format.
ASCSIM_EXPORT void ascsim_break_rule(const ascsim::CallRule* rule, const char* api, const char* found, ...);
/// Holds `count` elements to a rule's values, as the core's next vector instruction finds them. It takes no time.
ASCSIM_EXPORT void ascsim_hold_elements(const ascsim::CallRule* rule, const char* api,
                                        const ascsim_abi::Operand* source, int64_t count);
/// Notes where a GlobalTensor was bound without a length, and reports a GetSize on it.
ASCSIM_EXPORT void ascsim_bound_global(ascsim_abi::Tensor* tensor);
ASCSIM_EXPORT void ascsim_size_unset(const ascsim_abi::Tensor* tensor);
}
