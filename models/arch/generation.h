// What tells one generation of the AI Core from another. Sizes, counts and times that differ between the chips of one
// generation are in the chip files.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include "../isa/dtype_sets.h"
#include "../isa/opcodes.h"

namespace ascsim {

struct GenerationNames {
    /// For messages.
    const char* product = "";
    /// The value of __NPU_ARCH__.
    int npu_arch = 0;
    /// The C220 of the device compiler's macro __DAV_C220_VEC__.
    const char* core = "";
    /// The family's name for host code, and its value in platform_ascendc::SocVersion.
    const char* soc = "";
    int soc_version = 0;
    /// An operator's folder for it is arch22 for 2201, and so on. This is an earlier name of that folder.
    const char* older_folder = "";
    /// Another family with the same core and SocVersion. An operator's configuration for either serves both.
    const char* sibling_soc = "";
};

struct GenerationUnits {
    /// Without it, results leave L0C through the vector pipe.
    bool fixpipe = false;
    /// Without it, a bias lies in UB at position C1, and in L0C at C2.
    bool bias_table = false;
    /// The cube takes a right factor that keeps two of every four rows.
    bool sparse_cube = false;
    /// L0A and L0B have buffers beside them for the scales of MX products.
    bool scale_buffers = false;
    /// A cube core writes to its vector cores' UBs, and they to its L1. Cross-core flags have mode 4, and a pipe can
    /// wait for one.
    bool paths_between_cores = false;
    /// The register in which ReduceSum adds up its repeats. Without it, that call takes two passes.
    bool sum_register = false;
    /// The register that keeps the last maximum or minimum.
    bool extreme_register = false;
    /// The register by which a Cast from int32_t to half scales.
    bool deq_scale_register = false;
    /// The vector unit works on registers, which vector functions can program, and runs SIMT threads.
    bool vector_functions = false;
};

/// Whether a generation has a call, and whether ascsim simulates it there.
enum class Presence : uint8_t { Absent, NotSimulated, Present };

/// What a vector call that takes no mask leaves in the mask register.
enum class MaskAfter : uint8_t { Unchanged, AllLanes, AllLanesInNormalMode };

struct GenerationFeatures {
    /// DataCopyPad exists.
    bool padded_copy = false;
    /// A copy from NZ to ND may end with a strip of fewer than 16 columns.
    bool narrow_last_strip = false;
    /// LoadData obeys dstGap.
    bool load_2d_gap = false;
    /// Fill obeys blockNum and dstGap. Otherwise a repeat is one fractal.
    bool fill_by_blocks = false;
    /// In repeatMode 1 of SetLoadDataRepeat, the stride counts twice.
    bool doubles_load_repeat_stride = false;
    /// Mmad obeys fmOffset, enSsparse and the Winograd fields, none of which ascsim simulates.
    bool mmad_convolution_modes = false;
    /// L0A holds NZ fractals rather than ZZ, and the loads are those of LoadData2DParamsV2 and LoadDataWithStride.
    bool left_in_nz = false;
    /// Fixpipe takes FixpipeParamsArch3510, with its layouts and its modes of quantisation.
    bool extended_fixpipe = false;

    /// The device's code casts the operands of some calls to 16-bit elements: see Trait.
    bool casts_to_16_bits = false;
    /// A comparison into a tensor obeys the mask.
    bool compare_obeys_mask = false;
    /// Integers can be compared for more than equality.
    bool orders_integers = false;
    /// A reduction of blocks or pairs gives a neutral value for a group with no lane on, rather than no result.
    bool reduction_fills_empty = false;
    /// The count form of ReduceMax and ReduceMin ends with the scalar unit storing the result.
    bool reduction_ends_in_scalar = false;
    /// GatherMaskMode::VERSION_V2 is the default, and the library packs rows with it.
    bool gather_mask_v2 = false;
    /// GatherMask's counter mode counts the elements of all repeats together.
    bool gather_mask_counts_all = false;
    /// A transpose between NCHW and NHWC overwrites its scratch space.
    bool transpose_uses_scratch = false;
    /// The count form of a call is one step that ignores isSetMask, and GatherMask leaves no mask behind.
    bool counts_without_mask = false;
    MaskAfter mask_after_maskless_call = MaskAfter::Unchanged;
    /// AddDeqRelu keeps intermediate results in the reserved top of UB and in its sources.
    bool add_deq_relu_uses_scratch = false;
    /// Select uses the reserved top of UB.
    bool select_uses_scratch = false;
    /// There is no Brcb instruction, so that call transposes through the reserved top of UB.
    bool brcb_transposes = false;
    /// CreateVecIndex makes each block by adding to the previous one.
    bool indices_by_adding = false;
    /// The last pass of a whole reduction leaves its mask behind, and needs spare room if it finds an index.
    bool reduction_leaves_last_mask = false;
    Presence bilinear_interpolation = Presence::Absent;
    Presence vector_padding = Presence::Absent;

    /// Exp, Ln, Sqrt, Rsqrt, Reciprocal and Div take subnormal numbers as zero, unless their configuration says
    /// otherwise.
    bool flushes_subnormals = false;
    /// Reciprocal and Rsqrt divide, rather than estimate.
    bool exact_reciprocals = false;
    /// Axpy, MulAddDst and FusedMulAdd round once.
    bool fuses_multiply_add = false;
    /// CMPMODE::NE holds for NaN.
    bool nan_differs = false;
    /// A vector instruction sees the results of all earlier ones without a barrier.
    bool orders_vector_calls = false;
    /// Mutex exists, and the queues of a vector core are built on it.
    bool mutexes = false;

    /// A barrier on PIPE_S does nothing. Otherwise it is a hardware error.
    bool ignores_scalar_barrier = false;
    /// Host code is told the size of UB without its reserved top.
    bool hides_reserved_ub = false;
    /// The host and the device have one memory.
    bool shares_host_memory = false;
    /// ASCEND_IS_AICORE holds, which tells an AI Core from the chip's further vector cores.
    bool has_extra_vector_cores = false;
    /// InitSocState resets only the atomic mode.
    bool init_resets_only_atomics = false;
};

struct GenerationLimits {
    /// The constants TOTAL_UB_SIZE, TOTAL_L1_SIZE and TOTAL_L0C_SIZE of kernels.
    uint32_t ub_bytes = 0;
    uint32_t l1_bytes = 0;
    uint32_t l0c_bytes = 0;
    uint32_t bias_table_bytes = 1 << 10;
    int hf32_fraction_bits = 11;
    /// The event ids of each pair of pipes that the Matmul object may take. The kernel's own queues need the rest.
    int matmul_event_ids = 0;
    /// What PlatformAscendC keeps back from UB and L1, for the messages between cube and vector cores.
    uint64_t message_bytes = 0;
    /// The workspace of a GroupBarrier, and of a group of cube cores. A generation that has neither gives -1.
    uint32_t group_workspace = UINT32_MAX;
    /// The constant RESERVED_WORKSPACE of kernels.
    uint32_t reserved_workspace = 16 << 20;
    /// The ticks of GetSystemCycle in a microsecond.
    int system_clock_mhz = 50;
    /// The CTRL register at a kernel's start, but for the bit that the chip file's inf_nan gives.
    uint64_t control = 0;
    int last_gather_pattern = 0;
    SelectParameters::Mode last_select_mode{};
    EnumSet<ReduceParameters::Order> reduce_orders;
};

/// The element types with which the call of an operation compiles. They can be more than the chip computes with.
class CompiledTypes {
public:
    constexpr void only(std::initializer_list<Opcode> opcodes, DTypeSet types) {
        for (const Opcode opcode : opcodes) types_[static_cast<int>(opcode)] = types;
    }
    constexpr bool checks(Opcode opcode) const { return !types_[static_cast<int>(opcode)].empty(); }
    constexpr bool refuses(Opcode opcode, DType type) const {
        return checks(opcode) && !types_[static_cast<int>(opcode)].contains(type);
    }

private:
    /// Empty for a call that compiles with any type.
    DTypeSet types_[kOpcodeCount] = {};
};

/// For the generations whose headers check the types of element-wise arithmetic.
constexpr CompiledTypes checked_arithmetic() {
    CompiledTypes calls;
    calls.only({Opcode::Exp, Opcode::Ln, Opcode::Abs, Opcode::Reciprocal, Opcode::Sqrt, Opcode::Rsqrt, Opcode::Div,
                Opcode::LeakyRelu, Opcode::FusedMulAdd, Opcode::MulAddRelu, Opcode::MulAddDst},
               kRealTypes);
    calls.only({Opcode::Add, Opcode::Sub, Opcode::Mul, Opcode::Max, Opcode::Min, Opcode::Adds, Opcode::Muls,
                Opcode::Maxs, Opcode::Mins},
               kArithmeticTypes);
    calls.only({Opcode::Relu}, kRealTypes | DTypeSet{DType::Int32});
    calls.only({Opcode::AddRelu, Opcode::SubRelu, Opcode::AddReluCast, Opcode::SubReluCast},
               kRealTypes | DTypeSet{DType::Int16});
    calls.only({Opcode::Not, Opcode::And, Opcode::Or}, kShortTypes);
    calls.only({Opcode::AddDeqRelu}, {DType::Int32});
    return calls;
}

/// What the device compiler refuses on some generations only. A refusal that is not known for one is left out.
struct GenerationRefusals {
    /// Scalar arithmetic and comparisons on half.
    bool half_arithmetic = false;
    /// A scalar conversion between an unsigned and a floating-point type.
    bool unsigned_float_casts = false;
    /// A global variable that is not constant.
    bool global_variables = false;
    /// A stack of more bytes than this.
    uint32_t stack_above = 0;
    /// A vector call on another element type. The type is that of its first source, or else of its destination.
    CompiledTypes calls;
    /// The static checks of scalar and high-level calls that the kernel headers list.
    bool library_types = false;
};

using CastModes = EnumSet<CastParameters::Mode>;

inline constexpr CastModes kCastNone{CastParameters::Mode::None};
inline constexpr CastModes kCastRint{CastParameters::Mode::Rint};
inline constexpr CastModes kCastOdd{CastParameters::Mode::Odd};
inline constexpr CastModes kCastHifloat{CastParameters::Mode::Round, CastParameters::Mode::Hybrid};
inline constexpr CastModes kCastDirected{CastParameters::Mode::Floor, CastParameters::Mode::Ceil,
                                         CastParameters::Mode::Round, CastParameters::Mode::Trunc};
inline constexpr CastModes kCastRounded = kCastRint | kCastDirected;
inline constexpr CastModes kCastAny = kCastNone | kCastRounded | kCastOdd;

struct ProductTypes {
    DType left{};
    DType right{};
    DType result{};
};

/// Which operations exist, and on which element types.
class LegalTypes {
public:
    /// Narrows an operation to these types of its first source, or of its destination if it has no source.
    constexpr void take(std::initializer_list<Opcode> opcodes, DTypeSet types) {
        for (const Opcode opcode : opcodes) sources_[static_cast<int>(opcode)] = {true, types, {}};
    }
    constexpr void lack(std::initializer_list<Opcode> opcodes) { take(opcodes, {}); }
    /// Lets an operation take these types too, beyond those of its row in models/ops/.
    constexpr void widen(std::initializer_list<Opcode> opcodes, DTypeSet types) {
        for (const Opcode opcode : opcodes) {
            Narrowing& row = sources_[static_cast<int>(opcode)];
            row.types = row.types | types;
            row.added = row.added | types;
        }
    }
    constexpr DTypeSet added(Opcode opcode) const { return sources_[static_cast<int>(opcode)].added; }
    /// Without any mode, there is no such Cast.
    constexpr void cast(DType from, std::initializer_list<DType> results, CastModes modes) {
        for (const DType to : results) casts_[static_cast<int>(from)][static_cast<int>(to)] = modes;
    }
    /// All that Mmad takes.
    constexpr void multiply(std::initializer_list<ProductTypes> products) {
        product_count_ = 0;
        for (const ProductTypes& product : products) products_[product_count_++] = product;
    }

    /// Null if only the operation's own row limits its types. An empty set means that there is no such operation.
    constexpr const DTypeSet* sources(Opcode opcode) const {
        const Narrowing& row = sources_[static_cast<int>(opcode)];
        return row.applies ? &row.types : nullptr;
    }
    constexpr bool has(Opcode opcode) const {
        const Narrowing& row = sources_[static_cast<int>(opcode)];
        return !row.applies || !row.types.empty();
    }
    constexpr CastModes cast_modes(DType from, DType to) const {
        return casts_[static_cast<int>(from)][static_cast<int>(to)];
    }
    constexpr const ProductTypes* products() const { return products_; }
    constexpr size_t product_count() const { return product_count_; }

private:
    struct Narrowing {
        bool applies = false;
        DTypeSet types;
        DTypeSet added;
    };

    Narrowing sources_[kOpcodeCount] = {};
    CastModes casts_[kDTypeCount][kDTypeCount] = {};
    ProductTypes products_[16] = {};
    size_t product_count_ = 0;
};

struct Generation {
    GenerationNames names;
    GenerationUnits units;
    GenerationFeatures features;
    GenerationLimits limits;
    GenerationRefusals refusals;
    LegalTypes types;
};

}  // namespace ascsim
