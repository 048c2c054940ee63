// The convolution load. It unfolds a feature map in L1 into a matrix, with a row for each position of the filter and a
// column for each value under it, and puts part of that into L0A or L0B. With a filter of 1 x 1 it loads a plain
// matrix.
//
// The map is a series of planes. A plane has 32 bytes of channels for each point; the last one may have fewer.
#include "models/ops/cube/load_3d.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "models/isa/fault.h"
#include "models/ops/acceptance.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/cube/nz_grid.h"

namespace ascsim {
namespace {

const Load3dParameters& load_3d_of(const Instruction& instruction) {
    return std::get<Load3dParameters>(instruction.parameters);
}

std::int64_t bit_field(std::uint64_t word, int first, int bits) {
    return static_cast<std::int64_t>(word >> first & ((1ULL << bits) - 1));
}

/// How the filter slides along one side of the map.
struct Slide {
    std::int64_t size;
    std::int64_t pad_before;
    std::int64_t pad_after;
    std::int64_t stride;
    std::int64_t taps;
    std::int64_t dilation;

    /// Side 0 is the width, and 1 the height.
    Slide(const Load3dParameters& given, int side)
        : size(bit_field(given.feature_map, 16 * side, 16)),
          pad_before(bit_field(given.feature_map, 32 + 16 * side, 8)),
          pad_after(bit_field(given.feature_map, 40 + 16 * side, 8)),
          stride(std::max<std::int64_t>(bit_field(given.filter, 8 * side, 8), 1)),
          taps(bit_field(given.filter, 16 + 8 * side, 8) + 256 * bit_field(given.filter, 48 + side, 1)),
          dilation(std::max<std::int64_t>(bit_field(given.filter, 32 + 8 * side, 8), 1)) {}

    std::int64_t slack() const { return size + pad_before + pad_after - (taps - 1) * dilation - 1; }
    std::int64_t positions() const { return slack() / stride + 1; }
    std::int64_t point(std::int64_t position, std::int64_t tap) const {
        return position * stride + tap * dilation - pad_before;
    }
    bool inside(std::int64_t point) const { return point >= 0 && point < size; }
    bool plain() const { return taps == 1 && stride == 1 && pad_before + pad_after == 0; }
};

/// The rows, or the columns, that are taken from the unfolded matrix. Repeats lie side by side in the result.
struct Cut {
    std::int64_t start;
    /// The rows or columns of one fractal.
    std::int64_t step;
    std::int64_t fractals_per_repeat;
    std::int64_t repeats;
    /// In fractals.
    std::int64_t repeat_stride;

    /// Side 0 is the columns, and 1 the rows.
    Cut(const Load3dParameters& given, int side, std::int64_t per_fractal)
        : start(bit_field(given.extent, 32 + 16 * side, 16)),
          step(per_fractal),
          fractals_per_repeat(divide_up(bit_field(given.extent, 16 * side, 16), step)),
          repeats(bit_field(given.repeat, 24, 1) != side ? bit_field(given.repeat, 16, 8) : 1),
          repeat_stride(bit_field(given.repeat, 0, 16)) {}

    std::int64_t fractals() const { return fractals_per_repeat * repeats; }
    std::int64_t first_of(std::int64_t fractal) const {
        return start + step * (fractal / fractals_per_repeat * repeat_stride + fractal % fractals_per_repeat);
    }
    /// One past the last row or column of a repeat.
    std::int64_t end_of(std::int64_t repeat) const { return first_of((repeat + 1) * fractals_per_repeat - 1) + step; }
};

struct Unfolding {
    Slide across;
    Slide down;
    Cut columns;
    Cut rows;
    DType type;
    Bytes channels;
    bool to_left;
    bool transposes;
    Address boundary;

    explicit Unfolding(const Instruction& instruction)
        : across(load_3d_of(instruction), 0),
          down(load_3d_of(instruction), 1),
          columns(load_3d_of(instruction), 0, row_elements(instruction.dst().dtype)),
          rows(load_3d_of(instruction), 1, kFractalRows),
          type(instruction.dst().dtype),
          channels(size_of(type, load_3d_of(instruction).channels)),
          to_left(instruction.dst().space == Space::L0A),
          transposes(!to_left || load_3d_of(instruction).transposes != 0),
          boundary{load_3d_of(instruction).boundary} {}

    /// A read that reaches the boundary goes on at the start of L1.
    bool wraps(Address end) const { return boundary != Address{} && end > boundary; }
    Address wrapped(Address address) const {
        return boundary == Address{} ? address : Address{address.value % boundary.value};
    }

    std::int64_t taps() const { return across.taps * down.taps; }
    std::int64_t points() const { return across.size * down.size; }
    std::int64_t planes() const { return divide_up(channels.value, kBlockBytes); }
    Bytes plane_pitch() const { return Bytes(points() * kBlockBytes); }
    Bytes depth_of(std::int64_t plane) const {
        return std::min(Bytes(kBlockBytes), channels - Bytes(plane * kBlockBytes));
    }
    std::int64_t plane_of(std::int64_t column) const { return column / columns.step / taps(); }
    bool plain() const { return across.plain() && down.plain(); }
};

/// The fractals of the result. Transposed, two 32-bit fractals that stand side by side become two that stand one above
/// the other in L0B, where the lower is left out if it has no rows.
std::int64_t fractals_written(const Instruction& instruction, const Unfolding& shape) {
    if (!shape.transposes || bits_of(shape.type) != 32) return shape.rows.fractals() * shape.columns.fractals();
    const bool last_half_empty =
        !shape.to_left && (bit_field(load_3d_of(instruction).extent, 16, 16) - 1) % kFractalRows < kFractalRows / 2;
    return (2 * shape.rows.fractals() - (last_half_empty ? 1 : 0)) * divide_up(shape.columns.fractals(), 2);
}

NzGrid nz_result_of(const Instruction& instruction, const Unfolding& shape) {
    const Load3dParameters& given = load_3d_of(instruction);
    const bool last_half_empty = (bit_field(given.extent, 16, 16) - 1) % kFractalRows < kFractalRows / 2;
    return {shape.type,
            shape.rows.fractals(),
            shape.columns.fractals(),
            shape.transposes,
            bit_field(given.repeat, 32, 16),
            shape.transposes && bits_of(shape.type) == 32 && last_half_empty};
}

/// The points of each plane that rows from `first` up to `end` look at: whole lines, unless the matrix is plain.
std::pair<std::int64_t, std::int64_t> points_under(const Unfolding& shape, std::int64_t first, std::int64_t end) {
    if (shape.plain()) return {first, std::min(end, shape.points())};
    const std::int64_t top = shape.down.point(first / shape.across.positions(), 0);
    const std::int64_t bottom = shape.down.point((end - 1) / shape.across.positions(), shape.down.taps - 1);
    return {std::max<std::int64_t>(top, 0) * shape.across.size,
            std::min(bottom + 1, shape.down.size) * shape.across.size};
}

void touch_map(Instruction& instruction, const Unfolding& shape) {
    const std::int64_t whole_planes = shape.channels.value / kBlockBytes;
    for (std::int64_t repeat = 0; repeat < shape.rows.repeats * shape.columns.repeats; ++repeat) {
        const std::int64_t down = repeat % shape.rows.repeats;
        const std::int64_t across = repeat % shape.columns.repeats;
        const auto [first, end] =
            points_under(shape, shape.rows.first_of(down * shape.rows.fractals_per_repeat), shape.rows.end_of(down));
        const std::int64_t first_plane =
            shape.plane_of(shape.columns.first_of(across * shape.columns.fractals_per_repeat));
        const std::int64_t end_plane = std::min(shape.plane_of(shape.columns.end_of(across) - 1) + 1, shape.planes());
        const auto touch_planes = [&, from = first, to = end](std::int64_t plane, std::int64_t count) {
            if (count <= 0) return;
            const Bytes depth = shape.depth_of(plane);
            const Address start = instruction.src().address + shape.plane_pitch() * plane + depth * from;
            const Bytes length = depth * (to - from);
            if (!shape.wraps(start + shape.plane_pitch() * (count - 1) + length))
                return instruction.touch(1, AccessMode::Read, start, length, {count, shape.plane_pitch()});
            for (std::int64_t each = 0; each < count; ++each) {
                const Address begin = shape.wrapped(start + shape.plane_pitch() * each);
                const Bytes below = std::min(length, shape.boundary - begin);
                instruction.touch(1, AccessMode::Read, begin, below);
                if (below < length)
                    instruction.touch(1, AccessMode::Read, Address{0}, std::min(length - below, begin - Address{0}));
            }
        };
        touch_planes(first_plane, std::min(end_plane, whole_planes) - first_plane);
        if (first_plane <= whole_planes) touch_planes(whole_planes, end_plane - whole_planes);
    }
}

void check_unfolding(Instruction& instruction, const ChipSpec& chip, const Unfolding& shape) {
    require_place(instruction, rules::kLoad3dPlaces, instruction.dst(), "destination", {Space::L0A, Space::L0B});
    require_place(instruction, rules::kLoad3dPlaces, instruction.src(), "source", {Space::L1});
    const int narrowest = generation_of(chip).features.left_in_nz ? 8 : 16;
    if (shape.transposes && (bits_of(shape.type) < narrowest || bits_of(shape.type) > 32))
        hold(instruction, chip, rules::kLoad3dTransposeTypes, false, fmt::format("they are {}", name_of(shape.type)));
    const auto last_depth = static_cast<std::uint64_t>(shape.depth_of(shape.planes() - 1).value);
    const std::int64_t channels = load_3d_of(instruction).channels;
    if (channels % 4 != 0 || !std::has_single_bit(last_depth) || last_depth < 4)
        hold(instruction, chip, rules::kLoad3dChannels, false,
             fmt::format("it is {} of {}", channels, name_of(shape.type)));
    hold_value(instruction, chip, rules::kLoad3dFirstColumn, size_of(shape.type, shape.columns.start).value);
    hold_value(instruction, chip, rules::kLoad3dFirstRow, shape.rows.start);
    for (const Slide& slide : {shape.across, shape.down}) {
        hold(instruction, chip, rules::kLoad3dFilterFits, slide.slack() >= 0);
        hold_value(instruction, chip, rules::kLoad3dMapSide, slide.size);
        if (slide.positions() > 1) hold_value(instruction, chip, rules::kLoad3dStride, slide.stride);
    }
}

void prepare_load_3d(Instruction& instruction, const ChipSpec& chip) {
    hold(instruction, chip, rules::kLoad3dAbsent, generation_of(chip).types.has(Opcode::Load3d));
    const Unfolding shape(instruction);
    if (shape.points() * shape.taps() == 0 || shape.planes() * shape.rows.fractals() * shape.columns.fractals() == 0)
        return;
    check_unfolding(instruction, chip, shape);
    if (generation_of(chip).features.left_in_nz) {
        std::get<Load3dParameters>(instruction.parameters).in_nz = 1;
        const NzGrid grid = nz_result_of(instruction, shape);
        grid.touch_result(instruction);
        hold(instruction, chip, rules::kLoadGridOverlap, grid.strips() == 1 || grid.stride >= grid.height());
    } else {
        instruction.touch(0, AccessMode::Write, instruction.dst().address,
                          Bytes(fractals_written(instruction, shape) * kFractalBytes));
    }
    if (shape.boundary != Address{}) hold_value(instruction, chip, rules::kLoad3dBoundary, shape.boundary.value);
    touch_map(instruction, shape);
}

/// Cuts fractals out of the unfolded matrix.
class Unfolder {
public:
    Unfolder(const Unfolding& shape, ByteView memory, Address map, std::uint64_t padding)
        : shape_(shape), memory_(memory), map_(map), padding_(padding) {
        if (!shape.plain()) return;
        row_starts_.reserve(static_cast<std::size_t>(shape.rows.fractals()));
        for (std::int64_t each = 0; each < shape.rows.fractals(); ++each) {
            const std::int64_t row = shape.rows.first_of(each);
            row_starts_.push_back(row + kFractalRows <= shape.points() ? row * kBlockBytes : kGathered);
        }
        plane_starts_.reserve(static_cast<std::size_t>(shape.columns.fractals()));
        for (std::int64_t each = 0; each < shape.columns.fractals(); ++each) {
            const std::int64_t plane = shape.plane_of(shape.columns.first_of(each));
            plane_starts_.push_back(plane < shape.channels.value / kBlockBytes ? shape.plane_pitch().value * plane
                                                                               : kGathered);
        }
    }

    /// Where a fractal lies in the map as it is, or null if it has to be gathered.
    const std::byte* find(std::int64_t row_fractal, std::int64_t column_fractal) const {
        if (row_starts_.empty() || row_starts_[row_fractal] == kGathered || plane_starts_[column_fractal] == kGathered)
            return nullptr;
        const Address start = shape_.wrapped(map_ + Bytes(plane_starts_[column_fractal] + row_starts_[row_fractal]));
        return shape_.wraps(start + Bytes(kFractalBytes)) ? nullptr : memory_.at(start);
    }

    void cut(std::int64_t row_fractal, std::int64_t column_fractal, std::byte* fractal) const {
        if (column_fractal >= shape_.columns.fractals() || row_fractal >= shape_.rows.fractals()) return pad(fractal);
        if (const std::byte* whole = find(row_fractal, column_fractal))
            return void(std::copy_n(whole, kFractalBytes, fractal));
        pad(fractal);
        const std::int64_t row = shape_.rows.first_of(row_fractal);
        const std::int64_t column = shape_.columns.first_of(column_fractal);
        const std::int64_t plane = shape_.plane_of(column);
        if (plane >= shape_.planes()) return;
        const Address base = map_ + shape_.plane_pitch() * plane;
        const std::int64_t depth = shape_.depth_of(plane).value;
        // A row of the fractal holds one tap of a whole plane, or several of a shallow one.
        const std::int64_t taps_per_row = kBlockBytes / depth;
        const std::int64_t first_tap = (column / shape_.columns.step - plane * shape_.taps()) * taps_per_row;
        for (std::int64_t piece = 0; piece < kFractalRows * taps_per_row; ++piece) {
            if (const auto point = point_at(row + piece / taps_per_row, first_tap + piece % taps_per_row))
                std::memcpy(fractal + piece * depth, memory_.at(shape_.wrapped(base + Bytes(*point * depth))),
                            static_cast<std::size_t>(depth));
        }
    }

private:
    static constexpr std::int64_t kGathered = -1;

    void pad(std::byte* fractal) const {
        for (std::size_t offset = 0; offset < kFractalBytes; offset += sizeof(padding_))
            std::memcpy(fractal + offset, &padding_, sizeof(padding_));
    }

    std::optional<std::int64_t> point_at(std::int64_t position, std::int64_t tap) const {
        const std::int64_t x = shape_.across.point(position % shape_.across.positions(), tap % shape_.across.taps);
        const std::int64_t y = shape_.down.point(position / shape_.across.positions(), tap / shape_.across.taps);
        if (tap >= shape_.taps() || !shape_.across.inside(x) || !shape_.down.inside(y)) return std::nullopt;
        return y * shape_.across.size + x;
    }

    const Unfolding& shape_;
    ByteView memory_;
    Address map_;
    std::uint64_t padding_;
    /// In a plain matrix, the offset of each row of fractals within a plane, and that of each column's plane.
    std::vector<std::int64_t> row_starts_;
    std::vector<std::int64_t> plane_starts_;
};

/// Lays out `total` fractals: by rows of the result in L0A, and by rows of the unfolded matrix in L0B.
void unfold_transposed(const Unfolding& shape, const Unfolder& unfolder, std::byte* result, std::int64_t total) {
    const std::int64_t parts = fractals_per_square(shape.type);
    const std::int64_t height = shape.rows.fractals();
    const std::int64_t width = divide_up(shape.columns.fractals(), parts);
    Square square;
    Square turned;
    for (std::int64_t each = 0; each < height * width; ++each) {
        const std::int64_t row = each / width;
        const std::int64_t column = each % width;
        const std::byte* from = parts == 1 ? unfolder.find(row, column) : nullptr;
        if (from == nullptr) {
            for (std::int64_t part = 0; part < parts; ++part)
                unfolder.cut(row, column * parts + part, square.data() + part * kFractalBytes);
            from = square.data();
        }
        const std::int64_t place = shape.to_left ? (column * height + row) * parts : row * parts * width + column;
        const std::int64_t pitch = shape.to_left ? 1 : width;
        if (place + (parts - 1) * pitch < total) {
            transpose_square(shape.type, from, result + place * kFractalBytes, Bytes(pitch * kFractalBytes));
        } else {
            transpose_square(shape.type, from, turned.data(), Bytes(kFractalBytes));
            std::memcpy(result + place * kFractalBytes, turned.data(), kFractalBytes);
        }
    }
}

void execute_load_3d(const Instruction& instruction, CoreState& state) {
    const Unfolding shape(instruction);
    const std::int64_t total = fractals_written(instruction, shape);
    rearrange(instruction, state, [&](ByteView to, ByteView from, bool marks) {
        const Unfolder unfolder(shape, from, instruction.src().address, marks ? 0 : instruction.scalar);
        std::byte* result = to.at(instruction.dst().address);
        if (load_3d_of(instruction).in_nz != 0) {
            return nz_result_of(instruction, shape)
                .lay_out(result, [&](std::int64_t row, std::int64_t column, std::byte* out) {
                    unfolder.cut(row, column, out);
                });
        }
        if (shape.transposes) return unfold_transposed(shape, unfolder, result, total);
        const std::int64_t width = shape.columns.fractals();
        for (std::int64_t each = 0; each < total; ++each)
            unfolder.cut(each / width, each % width, result + each * kFractalBytes);
    });
}

constexpr Operation kUnfoldingLoads[] = {{Opcode::Load3d, Pipe::Mte1, {}, {}, prepare_load_3d, execute_load_3d}};

}  // namespace

Bytes bytes_passed_over(const Instruction& load) {
    if (load.operation->opcode != Opcode::Load3d) return {};
    // L1 is read half a fractal at a time. Strides of 2, 4 and 8 skip within such reads, and each further line of the
    // map starts a new one; the worst is one read for each row.
    const Unfolding shape(load);
    const std::int64_t stride = shape.across.stride;
    const std::int64_t lines = divide_up(kFractalRows, shape.across.positions());
    const bool skips = std::has_single_bit(static_cast<std::uint64_t>(stride));
    const std::int64_t reads = std::min(skips ? 2 * stride + (lines > 1 ? lines : 0) : kFractalRows, kFractalRows);
    return Bytes((reads * kFractalBytes / 2 - kFractalBytes) * shape.rows.fractals() * shape.columns.fractals());
}

std::span<const Operation> load_3d_operations() { return kUnfoldingLoads; }

}  // namespace ascsim
