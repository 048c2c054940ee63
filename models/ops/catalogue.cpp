#include "models/ops/catalogue.h"

#include <algorithm>
#include <vector>

namespace ascsim {

// Each family's table is in the file of its name.
std::span<const Operation> copy_operations();
std::span<const Operation> arithmetic_operations();
std::span<const Operation> conversion_operations();
std::span<const Operation> selection_operations();
std::span<const Operation> reduction_operations();
std::span<const Operation> movement_operations();
std::span<const Operation> indexing_operations();
std::span<const Operation> sorting_operations();
std::span<const Operation> load_2d_operations();
std::span<const Operation> load_3d_operations();
std::span<const Operation> cube_operations();
std::span<const Operation> fixpipe_operations();

std::span<const Operation* const> all_operations() {
    static const std::vector<const Operation*> rows = [] {
        std::vector<const Operation*> gathered;
        for (const auto family : {
                 copy_operations,
                 arithmetic_operations,
                 conversion_operations,
                 selection_operations,
                 reduction_operations,
                 movement_operations,
                 indexing_operations,
                 sorting_operations,
                 load_2d_operations,
                 load_3d_operations,
                 cube_operations,
                 fixpipe_operations,
             }) {
            for (const Operation& row : family()) gathered.push_back(&row);
        }
        return gathered;
    }();
    return rows;
}

const Operation* find_operation(std::string_view name) {
    const auto rows = all_operations();
    const auto found = std::find_if(rows.begin(), rows.end(), [&](const Operation* row) { return row->name == name; });
    return found == rows.end() ? nullptr : *found;
}

}  // namespace ascsim
