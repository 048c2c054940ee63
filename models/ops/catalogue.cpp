#include "models/ops/catalogue.h"

#include <array>
#include <stdexcept>
#include <string>

namespace ascsim {

// Each family's table is in the file of its name.
std::span<const Operation> copy_operations();
std::span<const Operation> strided_operations();
std::span<const Operation> lanewise_operations();
std::span<const Operation> folding_operations();
std::span<const Operation> sequence_operations();
std::span<const Operation> arithmetic_operations();
std::span<const Operation> conversion_operations();
std::span<const Operation> selection_operations();
std::span<const Operation> reduction_operations();
std::span<const Operation> movement_operations();
std::span<const Operation> indexing_operations();
std::span<const Operation> sorting_operations();
std::span<const Operation> thread_operations();
std::span<const Operation> register_operations();
std::span<const Operation> load_2d_operations();
std::span<const Operation> load_grid_operations();
std::span<const Operation> gather_to_nz_operations();
std::span<const Operation> load_3d_operations();
std::span<const Operation> mmad_operations();
std::span<const Operation> fixpipe_operations();
std::span<const Operation> result_copy_operations();

std::span<const Operation* const> all_operations() {
    static const auto rows = [] {
        std::array<const Operation*, kOpcodeCount> gathered{};
        for (const auto family : {
                 copy_operations,         strided_operations,    lanewise_operations,   folding_operations,
                 sequence_operations,     arithmetic_operations, conversion_operations, selection_operations,
                 reduction_operations,    movement_operations,   indexing_operations,   sorting_operations,
                 thread_operations,       register_operations,   load_2d_operations,    load_grid_operations,
                 gather_to_nz_operations, load_3d_operations,    mmad_operations,       fixpipe_operations,
                 result_copy_operations,
             }) {
            for (const Operation& row : family()) gathered[index_of(row.opcode)] = &row;
        }
        for (std::size_t each = 0; each < kOpcodeCount; ++each) {
            if (gathered[each] == nullptr)
                throw std::logic_error(std::string(name_of(static_cast<Opcode>(each))) + " has no row in models/ops/");
        }
        return gathered;
    }();
    return rows;
}

}  // namespace ascsim
