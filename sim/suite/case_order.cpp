#include "sim/suite/case_order.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <tuple>

namespace ascsim {
namespace {

using CaseList = std::vector<const ShippedCase*>;

/// A tensor that is all infinities or NaN tests a special path, and says nothing about the usual one.
bool has_special_values(const ShippedCase& shipped) {
    return std::ranges::any_of(shipped.arguments, [](const ShippedArgument& argument) {
        if (argument.tensors.empty() || argument.tensors[0].values.size() != 1) return false;
        return !std::isfinite(argument.tensors[0].values[0].number().value_or(0));
    });
}

/// The middle size, the largest, the smallest, and then the middle of each gap.
CaseList spread_over_sizes(CaseList cases) {
    std::ranges::stable_sort(cases, {}, [](const ShippedCase* each) { return elements_of(*each); });
    if (cases.size() <= 2) return {cases.rbegin(), cases.rend()};
    CaseList spread;
    std::deque<std::pair<std::size_t, std::size_t>> gaps{{1, cases.size() - 1}};
    for (; !gaps.empty(); gaps.pop_front()) {
        const auto [first, end] = gaps.front();
        if (first == end) continue;
        const std::size_t middle = (first + end) / 2;
        spread.push_back(cases[middle]);
        gaps.insert(gaps.end(), {{first, middle}, {middle + 1, end}});
    }
    spread.insert(spread.begin() + 1, {cases.back(), cases.front()});
    return spread;
}

}  // namespace

std::int64_t elements_of(const ShippedCase& shipped) {
    double total = 0;
    for (const ShippedArgument& argument : shipped.arguments) {
        for (const ShippedTensor& tensor : argument.tensors) {
            double count = tensor.shape ? 1 : 0;
            for (const std::int64_t extent : tensor.shape.value_or(std::vector<std::int64_t>{}))
                count *= static_cast<double>(extent);
            total += count;
        }
    }
    return static_cast<std::int64_t>(std::fmin(total, 0x1p62));
}

std::vector<const ShippedCase*> in_testing_order(const CaseList& cases) {
    // Cases of one file whose first tensors have one dtype are alike.
    std::map<std::tuple<std::string, DType, bool>, std::size_t> numbers;
    std::vector<CaseList> groups;
    for (const ShippedCase* each : cases) {
        const bool typed = !each->arguments.empty() && !each->arguments[0].tensors.empty();
        const auto [group, is_new] = numbers.try_emplace(
            {each->where.file, typed ? each->arguments[0].tensors[0].dtype : DType::None, has_special_values(*each)},
            groups.size());
        if (is_new) groups.emplace_back();
        groups[group->second].push_back(each);
    }
    constexpr std::size_t kTurnsBeforeSpecialValues = 3;
    std::multimap<std::tuple<bool, std::size_t, bool, bool>, const ShippedCase*> ordered;
    for (const CaseList& group : groups) {
        std::size_t turn = has_special_values(*group[0]) ? kTurnsBeforeSpecialValues : 0;
        for (const ShippedCase* each : spread_over_sizes(group)) {
            ordered.insert({{each->level == CaseLevel::Host, turn++,
                             each->reference.kind == ShippedReference::Kind::None, !each->interface_work.empty()},
                            each});
        }
    }
    CaseList order;
    for (const auto& each : ordered) order.push_back(each.second);
    return order;
}

}  // namespace ascsim
