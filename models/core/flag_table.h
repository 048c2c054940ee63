// A value for each of a core's flags. A kernel uses few pairs of pipes, so a pair's values are made on first use.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "models/isa/pipe.h"

namespace ascsim {

template <class T>
class FlagTable {
public:
    T& operator[](Flag flag) {
        std::unique_ptr<Row>& row = rows_[flag.pair()];
        if (!row) [[unlikely]]
            make(row);
        return (*row)[flag.id];
    }

    /// Calls `visit(flag, value)` for every value that has been made, by pair and then by id.
    template <class Visitor>
    void for_each(Visitor&& visit) const {
        for (std::size_t pair = 0; pair < rows_.size(); ++pair) {
            if (!rows_[pair]) continue;
            Flag flag{kPipes[pair / kPipeCount], kPipes[pair % kPipeCount]};
            for (; flag.id <= Flag::kInternalId; ++flag.id) visit(flag, (*rows_[pair])[flag.id]);
        }
    }

private:
    using Row = std::array<T, Flag::kInternalId + 1>;

    [[gnu::noinline]] static void make(std::unique_ptr<Row>& row) { row = std::make_unique<Row>(); }

    std::array<std::unique_ptr<Row>, Flag::kPairs> rows_;
};

}  // namespace ascsim
