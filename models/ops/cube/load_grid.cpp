// LoadData2DParamsV2: a rectangle of fractals, plain or transposed.
#include <fmt/core.h>

#include <span>

#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/cube/cube_rules.h"
#include "models/ops/cube/nz_grid.h"

namespace ascsim {
namespace {

struct GridLoad {
    NzGrid grid;
    Address first;
    /// It is negative for a walk backwards.
    Bytes src_pitch;

    explicit GridLoad(const Instruction& instruction) {
        const auto& given = std::get<GridParameters>(instruction.parameters);
        grid = {instruction.dst().dtype, given.rows, given.columns, given.transposes != 0, given.dst_stride};
        first = instruction.src().address +
                Bytes((given.first_column * std::abs(given.src_stride) + given.first_row) * kFractalBytes);
        src_pitch = Bytes(given.src_stride * kFractalBytes);
    }

    Address at(std::int64_t row, std::int64_t column) const {
        return first + src_pitch * column + Bytes(row * kFractalBytes);
    }
};

void prepare_load_grid(Instruction& instruction, const ChipSpec& chip) {
    const GridLoad load(instruction);
    const NzGrid& grid = load.grid;
    if (grid.rows == 0 || grid.columns == 0) return;
    hold_value(instruction, chip, rules::kLoadGridSteps, std::max(grid.rows, grid.columns));
    require_place(instruction, rules::kLoadGridPlaces, instruction.src(), "source", {Space::L1, Space::Gm});
    if (instruction.src().space == Space::Gm) {
        instruction.pipe = Pipe::Mte2;
        require_place(instruction, rules::kLoadGridPlaces, instruction.dst(), "destination",
                      {Space::L1, Space::CubeL1});
    } else {
        require_place(instruction, rules::kLoadGridPlaces, instruction.dst(), "destination", {Space::L0A, Space::L0B});
    }
    if (grid.rows % grid.square_rows() != 0 || grid.columns % grid.square_columns() != 0) {
        hold(instruction, chip, rules::kLoadGridSquares, false,
             fmt::format("they are {} and {}, for {}", grid.rows, grid.columns, name_of(grid.type)));
    }
    grid.touch_result(instruction);
    hold(instruction, chip, rules::kLoadGridOverlap, grid.strips() == 1 || grid.stride >= grid.height());
    instruction.touch(1, AccessMode::Read, std::min(load.at(0, 0), load.at(0, grid.columns - 1)),
                      Bytes(grid.rows * kFractalBytes), {grid.columns, Bytes(std::abs(load.src_pitch.value))});
}

void execute_load_grid(const Instruction& instruction, CoreState& state) {
    const GridLoad load(instruction);
    const NzGrid& grid = load.grid;
    if (grid.transposes) {
        return rearrange(instruction, state, [&](ByteView to, ByteView from, bool /*marks*/) {
            grid.lay_out(to.at(instruction.dst().address), [&](std::int64_t row, std::int64_t column, std::byte* out) {
                std::copy_n(from.at(load.at(row, column)), kFractalBytes, out);
            });
        });
    }
    for (std::int64_t strip = 0; strip < grid.columns; ++strip) {
        state.memory(instruction.dst())
            .copy_from(instruction.dst().address + Bytes(strip * grid.stride * kFractalBytes),
                       state.memory(instruction.src()), {load.at(0, strip), load.at(grid.rows, strip)});
    }
}

constexpr Operation kGridLoads[] = {{Opcode::LoadGrid, Pipe::Mte1, {}, {}, prepare_load_grid, execute_load_grid}};

}  // namespace

std::span<const Operation> load_grid_operations() { return kGridLoads; }

}  // namespace ascsim
