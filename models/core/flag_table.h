// A value for each of a core's flags. A kernel uses few pairs of pipes, so a pair's values are made on first use.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>

#include "models/isa/pipe.h"

namespace ascsim {

template <class T>
class FlagTable {
public:
    T& operator[](Flag flag) {
        if (flag.id > Flag::kInternalId) [[unlikely]]
            return beyond_rows(flag);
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
        for (auto& [flag, value] : others_) visit(flag, *value);
    }

private:
    using Row = std::array<T, Flag::kInternalId + 1>;

    [[gnu::noinline]] static void make(std::unique_ptr<Row>& row) { row = std::make_unique<Row>(); }

    [[gnu::noinline]] T& beyond_rows(Flag flag) {
        std::unique_ptr<T>& value = others_[flag.key()];
        if (!value) value = std::make_unique<T>();
        return *value;
    }

    std::array<std::unique_ptr<Row>, Flag::kPairs> rows_;
    /// Those of mutexes, and of the queues that are built on them.
    std::map<Flag, std::unique_ptr<T>> others_;
};

}  // namespace ascsim
