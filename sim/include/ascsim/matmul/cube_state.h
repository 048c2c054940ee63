// What all the Matmul objects of a core share: its cube's memories, and the flags that guard them.
#pragma once

#include "ascsim/matmul/l1_cache.h"

namespace ascsim_matmul {

/// The pipe that takes results out of L0C.
constexpr Pipe kDrainPipe = ASCSIM_SPLIT_CORES ? Pipe::Fixpipe : Pipe::Vector;

/// A block of C in L0C.
struct Result {
    Tensor tensor = {};
    /// The Job::owner, or zero once it is overwritten.
    int64_t owner = 0;
    /// Whether it has yet to be written out.
    bool wanted = false;
    /// Whether Mmad hands it to Fixpipe by unit flags, so that the next block can follow it fractal by fractal.
    bool unit_flag = false;
    Fence::Mark drained = 0;

    ASCSIM_FN bool overlaps(const Tensor& other) const {
        return tensor.address < other.address + other.size && other.address < tensor.address + tensor.size;
    }
};

struct CubeState {
    L1Cache l1;
    Fence multiplied{Pipe::Cube, Pipe::Mte1};
    Fence drained{kDrainPipe, Pipe::Cube};
    PingPong l0a;
    PingPong l0b;
    PingPong bias_table;
    /// The second starts halfway up L0C. The first may fill all of it.
    Result results[2];
    int latest = 1;

    ASCSIM_FN Result* result_of(int64_t owner) {
        if (results[latest].owner == owner) return &results[latest];
        return results[1 - latest].owner == owner ? &results[1 - latest] : nullptr;
    }

    /// Room for a new block, in what InitBuffer has left of L0C. It spares another object's result if it can.
    ASCSIM_FN Result& place_result(const Job& job, int64_t bytes, bool unit_flag) {
        constexpr int64_t kAlignment = 1024;
        Tensor spare;
        ascsim_spare_buffer(Space::L0C, &spare);
        const int64_t begin = padded(spare.address, kAlignment);
        const int64_t room = spare.address + spare.size - begin;
        hold(rules::kMatmulBaseFits, "Matmul", bytes <= room, "a base block of C takes %ld bytes of L0C, which has %ld",
             bytes, room);
        const int64_t half = room / 2 / kAlignment * kAlignment;
        const auto kept = [&](int which) { return results[which].wanted && results[which].owner != job.owner; };
        const int usual = job.doubled_c ? 1 - latest : 0;
        latest = bytes > half ? 0 : kept(usual) ? 1 - usual : usual;

        const Tensor tensor = local(TPosition::CO1, begin + latest * half, bytes);
        Result& other = results[1 - latest];
        if (other.overlaps(tensor)) drained.await(other.drained);
        if (other.overlaps(tensor) || other.owner == job.owner)
            other = {.tensor = other.tensor, .drained = other.drained};
        Result& result = results[latest];
        const bool follows =
            unit_flag && result.unit_flag && result.tensor.address == tensor.address && result.tensor.size == bytes;
        if (!follows) drained.await(result.drained);
        return result = {tensor, job.owner, true, unit_flag};
    }

    /// Leaves no flag set.
    ASCSIM_FN void settle() {
        l1.loaded.await_all();
        l1.freed.await_all();
        multiplied.await_all();
        drained.await_all();
    }
};

/// Like every global, it is a core's own.
inline CubeState cube_state;

}  // namespace ascsim_matmul
