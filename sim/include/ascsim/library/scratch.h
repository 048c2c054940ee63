// Divides a call's scratch space into slots, and so decides how large a piece of its matrices is.
#pragma once

#include "ascsim/library/vec.h"

namespace ascsim_api::library {

/// The floats of a repeat and of a block.
constexpr int64_t kLanes = AscendC::B32_DATA_NUM_PER_REPEAT;
constexpr int64_t kBlockLanes = AscendC::B32_DATA_NUM_PER_BLOCK;

class Scratch {
public:
    /// The reserve stands in for a space that is too small. It is what is free of the UB that the chip sets aside for
    /// the API, less the messages between cores at its end.
    ASCSIM_FN explicit Scratch(const Tensor& given) : space_(given) {
        constexpr int64_t kMessageBytes = 256;
        const int64_t start = ascsim_get_register(Register::UbCapacity) - ascsim_get_register(Register::ReservedUb);
        const int64_t taken = stack_buffer().raw.address;
        reserve_ = ub_from(taken > start ? taken : start);
        reserve_.size -= kMessageBytes;
    }

    ASCSIM_FN bool has_room(int64_t bytes) const { return space_.size >= bytes || reserve_.size >= bytes; }
    ASCSIM_FN void start_counting() { for_elements_ = for_rows_ = for_lanes_ = {}; }
    /// For a function of each real element, which can do with slots of less than a repeat.
    ASCSIM_FN void allow_short_slots() { allows_short_slots_ = true; }
    ASCSIM_FN void note_comparison() { compares_ = true; }

    /// Gives up its first bytes: as many as are wanted, and at least as many as are needed.
    ASCSIM_FN Tensor cut(const char* api, int64_t wanted, int64_t needed) {
        make_room(api, needed);
        Tensor part = space_;
        part.size = least(wanted, space_.size / AscendC::ONE_BLK_SIZE * AscendC::ONE_BLK_SIZE);
        space_.address += part.size;
        space_.size -= part.size;
        return part;
    }

    ASCSIM_FN void end_before(int64_t address) {
        if (address >= space_.address) space_.size = least(space_.size, address - space_.address);
        if (address >= reserve_.address) reserve_.size = least(reserve_.size, address - reserve_.address);
    }

    /// Points `place` at a slot that no value uses, and returns the count of its users.
    ASCSIM_FN uint8_t* find_slot(Per per, Tensor& place) {
        Slots& slots = per == Per::Row ? for_rows_ : per == Per::Lane ? for_lanes_ : for_elements_;
        int64_t slot = 0;
        while (slots.users[slot] != 0) ++slot;
        if (slot == slots.count) ++slots.count;
        place = space_;
        place.address += slots.start + slot * slots.bytes;
        return &slots.users[slot];
    }

    /// The largest piece for which all the slots fit. It has whole rows if it can; a call that asks for several rows
    /// must have values only for rows.
    ASCSIM_FN Extent divide(const char* api, Extent wanted, int64_t fewest_rows) {
        fewest_rows = least(wanted.rows, fewest_rows);
        Extent piece{least(wanted.rows, kMostRows), wanted.columns};
        const int64_t needed = lay_out({fewest_rows, 1});
        if (needed == 0) return piece;
        if (const int64_t columns = short_strip(); columns > 0 && !has_room(needed)) {
            for_elements_.bytes = columns * sizeof(float);
            if (reserve_.size > space_.size) take_reserve();
            return {1, columns};
        }
        make_room(api, needed);
        while (piece.rows > fewest_rows && lay_out(piece) > space_.size)
            piece.rows = piece.rows > 16 ? (piece.rows - 1) / 16 * 16 : piece.rows > 8 ? 8 : piece.rows - 1;
        if (lay_out(piece) > space_.size) {
            // Strips are whole repeats, and the slots for lanes are full from the first on.
            lay_out({piece.rows, kLanes});
            piece.columns = (space_.size - for_elements_.start) / for_elements_.count / for_elements_.bytes * kLanes;
            lay_out(piece);
        }
        return piece;
    }

private:
    /// A multiple of a block of halves that one instruction's repeats can cover.
    static constexpr int64_t kMostRows = 240;
    static constexpr int kMostSlots = 16;

    struct Slots {
        uint8_t users[kMostSlots] = {};
        int64_t count = 0;
        int64_t bytes = 0;
        int64_t start = 0;
    };

    /// The longest strip for slots of less than a repeat: whole blocks of halves. Compare still reads a whole repeat.
    ASCSIM_FN int64_t short_strip() const {
        constexpr int64_t kStep = AscendC::ONE_BLK_SIZE / 2;
        if (!allows_short_slots_ || for_rows_.count + for_lanes_.count > 0) return 0;
        const int64_t room = (space_.size > reserve_.size ? space_.size : reserve_.size) -
                             (compares_ ? AscendC::ONE_REPEAT_BYTE_SIZE : 0);
        return room / for_elements_.count / (kStep * int64_t{sizeof(float)}) * kStep;
    }

    ASCSIM_FN void take_reserve() {
        space_ = reserve_;
        reserve_.size = 0;
    }

    ASCSIM_FN void make_room(const char* api, int64_t needed) {
        if (space_.size >= needed || g_coreType == AscendC::AIC) return;
        take_reserve();
        if (space_.size >= needed) return;
        ascsim_complain(Complaint::Unsupported, "pass a larger sharedTmpBuffer, or leave that much UB free",
                        "%s with less than %ld bytes of scratch space is not supported", api, needed);
    }

    /// A slot holds whole repeats, because Compare reads them and Brcb writes them.
    ASCSIM_FN int64_t lay_out(Extent piece) {
        const int64_t pitch = round_up(piece.columns, kBlockLanes);
        for_rows_.bytes = round_up(piece.rows, 8) * AscendC::ONE_BLK_SIZE;
        for_lanes_.bytes = round_up(piece.rows * least(pitch, kLanes), kLanes) * sizeof(float);
        for_elements_.bytes = round_up(piece.rows * pitch, kLanes) * sizeof(float);
        for_lanes_.start = for_rows_.count * for_rows_.bytes;
        for_elements_.start = for_lanes_.start + for_lanes_.count * for_lanes_.bytes;
        return for_elements_.start + for_elements_.count * for_elements_.bytes;
    }

    Tensor space_;
    Tensor reserve_ = {};
    Slots for_elements_;
    Slots for_rows_;
    Slots for_lanes_;
    bool allows_short_slots_ = false;
    bool compares_ = false;
};

}  // namespace ascsim_api::library
