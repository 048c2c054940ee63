// What a Matmul object asks of the core that has the cube. A request is complete in itself, so it can be mailed.
#pragma once

#include "ascsim/core/call.h"
#include "ascsim/core/rules.h"
#include "ascsim/matmul/link.h"
#include "ascsim/matmul/static_tiling.h"
#include "ascsim/rules/matmul_rules.h"

namespace ascsim_matmul {

using AscendC::GlobalTensor;
using AscendC::LocalTensor;
using AscendC::TPosition;
using ascsim_abi::Pipe;
using ascsim_abi::Space;
using ascsim_abi::Tensor;
using ascsim_api::hold;
using ascsim_api::hold_value;
using ascsim_api::kBits;
using ascsim_api::unsupported;
namespace rules = ascsim::rules;

constexpr int64_t kBlockBytes = AscendC::ONE_BLK_SIZE;
/// Whether L0A is NZ, and whether a cube core can write to the UB of a vector core.
constexpr bool kInNz = ascsim_api::kFeatures.left_in_nz;
constexpr bool kReachesUb = ascsim_api::kUnits.paths_between_cores;

ASCSIM_FN Tensor advanced(Tensor tensor, int64_t bytes) {
    tensor.address += bytes;
    tensor.size = most(tensor.size - bytes, 0);
    return tensor;
}

ASCSIM_FN Tensor local(TPosition position, int64_t address, int64_t bytes) {
    return LocalTensor<uint8_t>(position, static_cast<uint32_t>(address), static_cast<uint32_t>(bytes)).raw;
}

template <typename AnyTensor>
ASCSIM_FN AnyTensor typed(const Tensor& raw) {
    AnyTensor tensor;
    tensor.raw = raw;
    return tensor;
}

/// Rows of bytes, `pitch` apart.
struct Window {
    int64_t offset = 0;
    int64_t rows = 1;
    int64_t length = 0;
    int64_t pitch = 0;
};

/// The two windows have the same rows and length.
template <typename T>
ASCSIM_FN void copy_window(const Tensor& dst, const Window& to, const Tensor& src, const Window& from) {
    const Tensor target = advanced(dst, to.offset);
    const Tensor source = advanced(src, from.offset);
    ascsim_api::issue("DataCopy",
                      ascsim_api::with<ascsim::Opcode::DataCopy>({to.rows, to.length, from.pitch, to.pitch}),
                      {&target, ascsim_api::kDType<T>}, {&source, ascsim_api::kDType<T>});
}

struct Target;
struct Tile;

/// The kernel's own code that brings A or B into L1, if it has any. Rows and columns count base blocks.
struct Loader {
    /// It fills a slot of the object's.
    CopyIn callback = nullptr;
    /// A policy's module keeps the base blocks in a buffer of its own, and orders the pipes itself.
    Tensor (*load)(int row, int column, int height, int width) = nullptr;
    void (*release)(const Tensor& block, int row, int column) = nullptr;
    void (*reset)() = nullptr;
};

/// What the object's template parameters fix.
struct Options {
    /// Whether one copy into L1 brings a whole step of base blocks, as in the MDL configuration.
    bool packs = false;
    /// Whether the device compiler knows the tiling, and so leaves less for the scalar unit to work out.
    bool constant_tiling = false;
    bool partial_output = false;
    bool unit_flag = false;
    bool relu = false;
    /// Whether SetSelfDefineData gives an address in GM, whose cache line a serving cube core fetches afresh.
    bool data_by_address = false;
    Triangle triangle = Triangle::Both;
    /// The columns in a strip of C, or zero if C is row-major.
    int64_t strip = 0;
    /// What the columns of a block of C are rounded up to.
    int64_t column_unit = 1;
    int64_t c_bytes = 0;
    bool column_major = false;
    Halves halves = Halves::None;
    Loader a;
    Loader b;
    /// The kernel's own code that writes a block of C out: a callback, or a policy's module.
    CopyOut copy_out = nullptr;
    void (*store)(const Target& target, const Tensor& block, const Tile& tile) = nullptr;
};

/// The scales of an MX factor, as a matrix of pairs: one pair for each 64 elements along K.
struct Scales {
    Tensor tensor = {};
    bool fractal = false;
    bool k_in_rows = false;
    /// Of the whole matrix as stored, in pairs.
    int64_t outers = 0;
    int64_t pairs = 0;
    /// How many of the factor's steps along K one load of scales serves.
    int64_t steps = 1;
};

/// A or B. Its outer dimension is M for A and N for B.
struct Factor {
    Tensor tensor = {};
    bool fractal = false;
    /// Whether it is a B that stores half of its K, with these indices.
    bool sparse = false;
    Tensor indices = {};
    /// Whether K runs along the rows as stored, so that the cube can take it without transposing.
    bool k_in_rows = false;
    /// Of the whole matrix as stored, in elements.
    int64_t rows = 0;
    int64_t columns = 0;
    // From the tiling.
    int64_t outer_step = 1;
    int64_t k_step = 1;
    int64_t depth = 1;
    bool doubled = false;
    Scales scales;
};

enum class Quantisation : uint8_t { None, Scalar, Vector };

/// One core's product.
struct Job {
    Factor a;
    Factor b;
    /// Of an element of A or B.
    int64_t bits = 0;
    Sizes single;
    Sizes base;
    bool n_first = false;
    bool doubled_c = false;
    Tensor bias = {};
    Quantisation quantisation = Quantisation::None;
    uint64_t scale = 0;
    Tensor scales = {};
    /// In UB, on coupled chips.
    Tensor workspace = {};
    uint64_t user_info = 0;
    uint64_t user_data = 0;
    /// Which object of which core asks, and for which of its products. What L1 holds of another is of no use.
    int64_t owner = 0;
    int64_t serial = 0;
    /// Below this address, L1 holds the TSCM buffers of vector cores.
    int64_t l1_floor = 0;
};

/// A block of C, and the stretch of K that goes into it. It has no rows once the product is finished.
struct Tile {
    int64_t m = 0;
    int64_t n = 0;
    int64_t rows = 0;
    int64_t columns = 0;
    int64_t k_begin = 0;
    int64_t k_end = 0;
};

/// Gives a product's blocks in the order of its tiling. Going down M first, it takes stepN columns of blocks together,
/// row by row; going along N first, stepM rows.
class Walk {
public:
    ASCSIM_FN bool started() const { return position_ != 0; }

    ASCSIM_FN Tile next(const Job& job, const Options& options) {
        const Sizes count{pieces(job.single.m, job.base.m), pieces(job.single.n, job.base.n),
                          options.partial_output ? pieces(job.single.k, job.base.k) : 1};
        while (position_ < count.m * count.n * count.k) {
            const int64_t block = position_ / count.k;
            const int64_t k = position_++ % count.k * job.base.k;
            const int64_t length = job.n_first ? count.n : count.m;
            const int64_t step = job.n_first ? job.a.outer_step : job.b.outer_step;
            const int64_t band = block / (length * step) * step;
            const int64_t width = least(step, (job.n_first ? count.m : count.n) - band);
            const int64_t along = (block - band * length) / width;
            const int64_t across = band + (block - band * length) % width;
            const int64_t row = job.n_first ? across : along;
            const int64_t column = job.n_first ? along : across;
            if (row != column && options.triangle == (row < column ? Triangle::Lower : Triangle::Upper)) continue;
            const int64_t m = row * job.base.m;
            const int64_t n = column * job.base.n;
            return {m,
                    n,
                    least(job.base.m, job.single.m - m),
                    least(job.base.n, job.single.n - n),
                    k,
                    options.partial_output ? least(k + job.base.k, job.single.k) : job.single.k};
        }
        return {};
    }

private:
    int64_t position_ = 0;
};

/// Where blocks of C go.
struct Target {
    Tensor tensor = {};
    /// Whether a block lies at the tensor's start with its own shape, rather than at its place in the matrix.
    bool sequential = false;
    uint8_t atomic = 0;
    /// Whether each of several sequential blocks takes the room of a base block, even if it is smaller.
    bool spaced = false;
    /// Of the whole matrix.
    int64_t rows = 0;
    int64_t columns = 0;
};

/// The bytes of a target that a block takes: a row of the window is a row of C, or a strip.
ASCSIM_FN Window window_of(const Target& target, const Tile& tile, const Options& options) {
    const int64_t m = target.sequential ? 0 : tile.m;
    const int64_t n = target.sequential ? 0 : tile.n;
    if (options.strip != 0) {
        const int64_t row = options.strip * options.c_bytes;
        const int64_t pitch = (target.sequential ? padded(tile.rows, kSide) : target.rows) * row;
        return {n / options.strip * pitch + m * row, pieces(tile.columns, options.strip), tile.rows * row, pitch};
    }
    if (options.column_major) {
        const int64_t pitch = (target.sequential ? tile.rows : target.rows) * options.c_bytes;
        return {n * pitch + m * options.c_bytes, tile.columns, tile.rows * options.c_bytes, pitch};
    }
    const int64_t length = padded(tile.columns, options.column_unit) * options.c_bytes;
    const int64_t pitch = target.sequential ? length : padded(target.columns, options.column_unit) * options.c_bytes;
    return {m * pitch + n * options.c_bytes, tile.rows, length, pitch};
}

ASCSIM_FN int64_t bytes_of(const Tile& tile, const Options& options) {
    const Window window = window_of({.sequential = true}, tile, options);
    return window.rows * window.pitch;
}

enum class Task : uint8_t {
    /// Computes `tile`, and leaves it in L0C.
    Compute,
    /// Writes out what Compute left.
    Deliver,
    /// Computes and writes out every block.
    All,
    /// Only replies, once all earlier work is complete.
    Nothing,
    /// Sets the cube core's mode, which all its objects share.
    SetHf32,
    /// Gives a vector core the tiling that the cube core has registered.
    SendTiling,
    /// Lets the modules of the kernel's policy give back what they hold.
    End,
    Quit,
};

/// A client waits at once for a prompt reply. A deferred one is for WaitIterateAll and the like.
enum class Reply : uint8_t { None, Prompt, Deferred, DeferredEachBlock };

struct Request {
    Task task = Task::Nothing;
    Reply reply = Reply::None;
    /// The object's place in REGIST_MATMUL_OBJ.
    int32_t object = 0;
    /// Both vector cores make this request, and the product is computed once.
    bool joint = false;
    /// For a task that uses no L0C: the cube core goes on holding a block for this client.
    bool keeps_hold = false;
    bool accumulate = false;
    bool hf32 = false;
    bool hf32_ties_away = false;
    Job job;
    Tile tile;
    /// For Compute, it is the kernel's own tensor in L0C, if there is one.
    Target target;
    /// For SendTiling.
    TCubeTiling* tiling = nullptr;

    ASCSIM_FN int32_t channel() const { return object * 2 + (reply == Reply::Prompt ? 0 : 1); }
};

/// Whether the cube core serves no one else after this request.
ASCSIM_FN bool holds_cube(const Request& request) { return request.task == Task::Compute || request.keeps_hold; }

/// Counts this core's products, for Job::serial.
inline int64_t products = 0;

}  // namespace ascsim_matmul
