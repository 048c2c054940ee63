// Variables that are never set, and divisions with no result. `fixed` takes the harm out of each. Not for clang-tidy,
// which would rightly object: not linted.
#include "../faults/bench.h"

/// Sets z to x + `addend`.
__aicore__ inline void AddToAll(Bench& b, float addend) {
    const LocalTensor<float> row = b.Loaded(64);
    Adds(row, row, addend, 64);
    b.Store(row, 64);
}

KERNEL(unset_sum) {
    Bench b(x, z, workspace);
    float sum;
    if (fixed) sum = 0;
    for (int i = 0; i < 3; ++i) sum += b.x.GetValue(i);  // @sum
    AddToAll(b, sum);
}

KERNEL(unset_in_later_iteration) {
    Bench b(x, z, workspace);
    int32_t total = 0;
    for (int i = 0; i < 3; ++i) {
        int8_t step;
        if (i < 2 || fixed) step = 1;
        total += step;  // @step
    }
    AddToAll(b, total);
}

template <class Value>
struct Shifter {
    __aicore__ inline Value Amount() const { return amount; }  // @amount

    GlobalTensor<float> unused;
    Value amount;
};

template <class Value>
__aicore__ inline void AddMember(GM_ADDR x, GM_ADDR z, GM_ADDR workspace, bool fixed) {
    Bench b(x, z, workspace);
    Shifter<Value> shifter;
    if (fixed) shifter.amount = 3;
    AddToAll(b, static_cast<float>(static_cast<int32_t>(shifter.Amount())));
}

KERNEL(unset_int64_member) { AddMember<int64_t>(x, z, workspace, fixed); }
KERNEL(unset_half_member) { AddMember<half>(x, z, workspace, fixed); }
KERNEL(unset_uint16_member) { AddMember<uint16_t>(x, z, workspace, fixed); }
KERNEL(unset_uint8_member) { AddMember<uint8_t>(x, z, workspace, fixed); }

struct Settings {
    uint8_t spare;
    bool doubled;
    float addend;
    int32_t count;
    int64_t others[12];
};

__aicore__ inline float Addend(Settings copy) { return copy.doubled ? 2 * copy.addend : copy.addend; }  // @branch

KERNEL(branch_on_unset_member) {
    Bench b(x, z, workspace);
    Settings settings;
    settings.addend = 3;
    if (fixed) settings.doubled = false;
    AddToAll(b, Addend(settings));
}

KERNEL(unset_member_by_reference) {
    Bench b(x, z, workspace);
    Settings settings;
    if (fixed) settings.addend = 3;
    const LocalTensor<float> row = b.Loaded(64);
    Adds(row, row, settings.addend, 64);  // @lent
    b.Store(row, 64);
}

KERNEL(unset_count) {
    Bench b(x, z, workspace);
    Settings settings;
    if (fixed) settings.count = 1;
    for (int32_t i = 0; i < settings.count; ++i) AddToAll(b, 3);  // @count
}

KERNEL(unset_element) {
    Bench b(x, z, workspace);
    int16_t parts[3];
    for (uint32_t i = 0; i < 2 + fixed; ++i) parts[i] = 1;
    int32_t total = 0;
    for (const int16_t part : {parts[0], parts[1], parts[2]}) total += part;  // @element
    AddToAll(b, total);
}

__aicore__ inline float FirstOf(float first, int64_t /*second*/) { return first; }

template <int kCount>
__aicore__ inline int64_t SumOfOthers(const Settings& settings) {
    if constexpr (kCount == 0) {
        return 0;
    } else {
        return settings.others[kCount - 1] + SumOfOthers<kCount - 1>(settings);
    }
}

KERNEL(one_of_many_matters) {
    Bench b(x, z, workspace);
    Settings settings;
    if (fixed) settings.addend = 3;
    const int64_t discarded = SumOfOthers<12>(settings);
    AddToAll(b, FirstOf(settings.addend, discarded));  // @matters
}

KERNEL(unset_pointer) {
    Bench b(x, z, workspace);
    const float three = 3;
    const float* addend;
    if (fixed) addend = &three;
    AddToAll(b, *addend);  // @pointer
}

/// Narrow members and elements hold every value in turn, and so also the pattern of unset variables.
KERNEL(every_narrow_value) {
    Bench b(x, z, workspace);
    Shifter<uint8_t> byte;
    Shifter<uint16_t> word;
    uint16_t words[2];
    int32_t wrong = 0;
    for (int32_t value = 0; value < 65536; ++value) {
        byte.amount = value;
        word.amount = words[value % 2] = value;
        wrong += byte.Amount() != value % 256 || word.Amount() != value || words[value % 2] != value;
    }
    AddToAll(b, 3 + wrong);
}

__aicore__ inline uint32_t Share(uint32_t total, uint32_t parts) { return total / parts; }  // @divide

KERNEL(used_quotient) {
    Bench b(x, z, workspace);
    AddToAll(b, static_cast<int32_t>(Share(3, fixed)));  // @caller
}

KERNEL(unused_remainder) {
    Bench b(x, z, workspace);
    const int32_t start = 7 % fixed;  // @unused
    AddToAll(b, fixed != 0 ? start : 3);
}

KERNEL(lowest_by_minus_one) {
    Bench b(x, z, workspace);
    const int32_t lowest = INT32_MIN + fixed;
    const int32_t divisor = GetBlockNum() - 2;
    AddToAll(b, lowest / divisor - INT32_MAX + 3);  // @lowest
}

template <int32_t kParts>
__aicore__ inline int32_t ThreeOver() {
    return 3 / kParts;  // @constant
}

KERNEL(constant_divisor) {
    Bench b(x, z, workspace);
    AddToAll(b, fixed ? ThreeOver<1>() : ThreeOver<0>());
}
