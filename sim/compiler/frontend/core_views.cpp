#include "sim/compiler/frontend/core_views.h"

#include <algorithm>

namespace ascsim {
namespace {

/// Null where a kind of core does not see the entry.
using EntryViews = std::array<const EntryFacts*, kCoreKindCount>;

bool is_same_entry(const EntryOutline& a, const EntryOutline& b) {
    return a.name == b.name && a.scope == b.scope && a.template_arguments == b.template_arguments &&
           (a.symbol == b.symbol || a.symbol.empty() || b.symbol.empty());
}

std::vector<EntryViews> paired_entries(const CoreViews& views) {
    std::vector<EntryViews> pairs;
    for (std::size_t kind = 0; kind < kCoreKindCount; ++kind) {
        if (!views[kind]) continue;
        for (const EntryFacts& entry : views[kind]->entries) {
            const auto found = std::ranges::find_if(pairs, [&](const EntryViews& pair) {
                return pair[kind] == nullptr && is_same_entry(pair[1 - kind]->outline, entry.outline);
            });
            (found == pairs.end() ? pairs.emplace_back() : *found)[kind] = &entry;
        }
    }
    return pairs;
}

void settle_type(EntryOutline& entry, const EntryViews& views, const BuildRequest& request) {
    const auto work = [&](CoreKind kind) {
        return views[index_of(kind)] == nullptr ? nullptr : &views[index_of(kind)]->work;
    };
    std::optional<KernelType> declared = request.type;
    for (const EntryFacts* view : views) {
        if (!declared && view != nullptr && view->outline.type_declared) declared = view->outline.type;
    }
    entry.type_declared = declared.has_value();
    entry.type = declared ? *declared : deduced_type(work(CoreKind::Vector), work(CoreKind::Cube));
}

template <class Item, class Same>
void add_new(std::vector<Item>& items, const std::vector<Item>& more, Same same) {
    for (const Item& item : more) {
        if (std::ranges::none_of(items, [&](const Item& old) { return same(old, item); })) items.push_back(item);
    }
}

EntryOutline merged_entry(const EntryViews& views, const BuildRequest& request) {
    const bool first_is_whole = views[0] != nullptr && (views[1] == nullptr || !views[0]->outline.symbol.empty());
    EntryOutline entry = views[first_is_whole ? 0 : 1]->outline;
    settle_type(entry, views, request);
    entry.refusals.clear();
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) {
        if (views[index_of(kind)] == nullptr) continue;
        const EntryOutline& view = views[index_of(kind)]->outline;
        add_new(entry.tiling_keys, view.tiling_keys, std::equal_to());
        add_new(entry.tiling_members, view.tiling_members, std::equal_to());
        add_new(entry.tiling_structs, view.tiling_structs,
                [](const TypeLayout& a, const TypeLayout& b) { return a.name == b.name; });
        for (std::size_t i = 0; i < std::min(entry.parameters.size(), view.parameters.size()); ++i) {
            ParameterOutline& parameter = entry.parameters[i];
            parameter.written = parameter.written || view.parameters[i].written;
            if (parameter.element == DType::None) parameter.element = view.parameters[i].element;
        }
        if (request.device->coupled || runs_on(entry.type, kind)) add_refusals(entry.refusals, view);
    }
    return entry;
}

}  // namespace

bool is_vector_only(const Unit& unit) {
    return !unit.entries.empty() && std::ranges::all_of(unit.entries, [](const EntryFacts& entry) {
        return entry.outline.type_declared && entry.outline.type.cube_cores == 0;
    }) && !unit.may_hide_entries;
}

std::vector<EntryOutline> merged_entries(const CoreViews& views, const BuildRequest& request) {
    std::vector<EntryOutline> entries;
    for (const EntryViews& pair : paired_entries(views)) entries.push_back(merged_entry(pair, request));
    return entries;
}

}  // namespace ascsim
