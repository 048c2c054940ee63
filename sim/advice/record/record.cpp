#include "sim/advice/record/record.h"

#include <algorithm>
#include <utility>

namespace ascsim {

std::uint32_t Record::add_shape(Instruction shape) {
    shapes.push_back(std::move(shape));
    return static_cast<std::uint32_t>(shapes.size() - 1);
}

const Access* Record::gm_access(const Entry& entry) const {
    return entry.is_instruction() ? ascsim::gm_access(shape_of(entry)) : nullptr;
}

std::size_t Record::tensor_of(const Entry& copy) const {
    const Address begin = shape_of(copy).operand_of(*gm_access(copy)).bounds.begin;
    const auto found =
        std::ranges::lower_bound(tensors, begin, {}, [](const TensorUse& tensor) { return tensor.allocation.begin; });
    return static_cast<std::size_t>(found - tensors.begin());
}

const Access* gm_access(const Instruction& instruction) {
    const auto found = std::ranges::find(instruction.footprint, Space::Gm, &Access::space);
    return found == instruction.footprint.end() ? nullptr : &*found;
}

const Access* local_access(const Instruction& instruction) {
    const Access* found = nullptr;
    for (const Access& access : instruction.footprint) {
        if (access.space == Space::Gm) continue;
        if (access.writes()) return &access;
        if (found == nullptr) found = &access;
    }
    return found;
}

std::vector<std::vector<std::size_t>> instructions_by_site(const BlockRecord& block) {
    std::vector<std::vector<std::size_t>> positions;
    for (std::size_t position = 0; position < block.entries.size(); ++position) {
        const Entry& entry = block.entries[position];
        if (!entry.is_instruction()) continue;
        if (index_of(entry.site) >= positions.size()) positions.resize(index_of(entry.site) + 1);
        positions[index_of(entry.site)].push_back(position);
    }
    return positions;
}

std::int64_t granules_of(const Access& access, Bytes granule) {
    return access.runs() * divide_up(access.length.value, granule.value);
}

}  // namespace ascsim
