// The values of a formula. Each holds a slot of the scratch space for as long as it lives.
#pragma once

#include "ascsim/library/work.h"

namespace ascsim_api::library {

class Tiles;

/// A value for each element of the piece, for each of its columns, for each of its rows, or for each lane of a repeat
/// in each row.
enum class Per : uint8_t { Element, Column, Row, Lane };

class Vec {
public:
    Vec() = default;
    ASCSIM_FN Vec(Tiles* owner, const View& place, Per kind, uint8_t* slot_users = nullptr)
        : tiles(owner), view(place), per(kind), users(slot_users) {
        if (users != nullptr) ++*users;
    }
    ASCSIM_FN Vec(const Vec& other) : Vec(other.tiles, other.view, other.per, other.users) {}
    ASCSIM_FN Vec& operator=(const Vec& other) {
        if (other.users != nullptr) ++*other.users;
        uint8_t* const others = other.users;
        release();
        tiles = other.tiles, view = other.view, per = other.per, users = others;
        return *this;
    }
    ASCSIM_FN ~Vec() { release(); }

    ASCSIM_FN void release() {
        if (users != nullptr) --*users;
        users = nullptr;
    }
    /// Hands the slot on, so that the next instruction can work in place.
    ASCSIM_FN Vec take() {
        const Vec same = *this;
        release();
        return same;
    }
    /// The same bits as another type of that width.
    ASCSIM_FN Vec as(DType type) {
        Vec same = take();
        same.view.type = type;
        return same;
    }

    Tiles* tiles = nullptr;
    View view;
    Per per = Per::Element;
    /// How many values share its slot. Null if it lies in a tensor of the caller's.
    uint8_t* users = nullptr;
};

}  // namespace ascsim_api::library
