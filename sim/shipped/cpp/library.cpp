#include "sim/shipped/cpp/library.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "sim/base/text.h"

namespace ascsim::cpp {
namespace {

/// An iterator is taken for its whole container.
struct Builtin {
    std::size_t fewest_arguments;
    Ref (*run)(const Refs& arguments);
};

Ref first_argument(const Refs& arguments) { return arguments[0]; }

Ref assign_from(const Ref& target, const Object& source) {
    *target = *copy_of(source);
    return make_number(0);
}

Ref length_of(const Refs& arguments) {
    const Object& object = *arguments[0];
    if (object.kind == Object::Kind::Text) return make_number(object.text.size());
    return object.is_list() ? make_number(object.size()) : make();
}

Ref refill(Object& list, std::optional<std::int64_t> count, const Object& element) {
    const std::string type = list.text;
    list = count && *count >= 0 ? *make_filled(*count, element) : Object{};
    list.text = type;
    return make();
}

Ref fill_list(const Refs& arguments) {
    return arguments[0]->is_list() ? refill(*arguments[0], arguments[0]->size(), *copy_of(*arguments.back())) : make();
}

Ref count_up(const Refs& arguments) {
    Object& list = *arguments[0];
    if (list.repeats != 0 || !arguments[2]->is_number()) forget_items(list);
    if (!list.is_list() || list.repeats != 0) return make();
    for (std::size_t i = 0; i < list.items.size(); ++i) list.items[i] = make_number(arguments[2]->number + i);
    return make();
}

Ref forget_list(const Refs& arguments) {
    forget_items(*arguments[0]);
    return make();
}

Ref accumulate_list(const Refs& arguments) {
    const bool product = arguments.size() > 3 && arguments[3]->text == "multiplies";
    if (!arguments[0]->is_list() || arguments[0]->repeats != 0 || (arguments.size() > 3 && !product)) return make();
    Ref total = arguments[2];
    for (const Ref& each : arguments[0]->items) total = apply_operator(product ? "*" : "+", *total, *each);
    return total;
}

Ref pick_extreme(const Refs& arguments, const char* comparison) {
    const auto first = apply_operator(comparison, *arguments[0], *arguments[1])->truth();
    return first ? arguments[*first ? 0 : 1] : make();
}

Ref of_real(const Refs& arguments, long double (*function)(long double)) {
    return arguments[0]->is_number() ? make_number(function(arguments[0]->number), true) : make();
}

Ref size_of_type(const Refs& arguments) {
    static const std::map<std::string, int> sizes{
        {"char", 1},     {"int8_t", 1}, {"uint8_t", 1},  {"short", 2},      {"int16_t", 2}, {"uint16_t", 2},
        {"half", 2},     {"fp16_t", 2}, {"bfloat16", 2}, {"aclFloat16", 2}, {"int", 4},     {"int32_t", 4},
        {"uint32_t", 4}, {"float", 4},  {"int64_t", 8},  {"uint64_t", 8},   {"double", 8}};
    const auto found = arguments[0]->kind == Object::Kind::Word ? sizes.find(arguments[0]->text) : sizes.end();
    return found == sizes.end() ? make() : make_number(found->second);
}

Ref append(const Refs& arguments) {
    Object& list = *arguments[0];
    if (!list.is_list()) return make();
    if (list.size() == kMaxListItems) forget_items(list);
    if (list.repeats != 0) {
        list.items = {make()};
        ++list.repeats;
    } else {
        const Ref element = arguments.size() == 2 ? arguments[1] : make_list({arguments.begin() + 1, arguments.end()});
        list.items.push_back(copy_of(*element));
    }
    return arguments[0];
}

Ref resize_list(const Refs& arguments) {
    Object& list = *arguments[0];
    const Refs kept = list.repeats == 0 ? list.items : Refs{};
    refill(list, arguments[1]->integer(), arguments.size() > 2 ? *copy_of(*arguments[2]) : *make_number(0));
    if (list.repeats == 0) std::copy_n(kept.begin(), std::min(kept.size(), list.items.size()), list.items.begin());
    return make();
}

Ref assign_list(const Refs& arguments) {
    if (arguments[1]->is_list()) return assign_from(arguments[0], *arguments[1]);
    return refill(*arguments[0], arguments[1]->integer(), *copy_of(*arguments.back()));
}

Ref element_at(const Object& list, std::optional<std::int64_t> position) {
    const bool known = list.is_list() && position && static_cast<std::size_t>(*position) < list.size();
    return !known ? make() : list.repeats != 0 ? copy_of(list.item(0)) : list.items[*position];
}

/// A StorageShape is the list of its original shape and its storage shape.
Ref half_of_shape(const Ref& shape, std::size_t half) {
    if (!shape->is_list() || shape->items.size() != 2) *shape = *make_list({make_list({}), make_list({})});
    return shape->items[half];
}

const std::map<std::string, Builtin>& library_functions() {
    static const std::map<std::string, Builtin> table{
        {"move", {1, first_argument}},
        {"ref", {1, first_argument}},
        {"cref", {1, first_argument}},
        {"begin", {1, first_argument}},
        {"end", {1, first_argument}},
        {"strdup", {1, first_argument}},
        {"CreateFrom", {1, first_argument}},
        {"ValuesIn", {1, first_argument}},
        {"size", {1, length_of}},
        {"sizeof", {1, size_of_type}},
        {"strlen", {1, length_of}},
        {"fill", {3, fill_list}},
        {"iota", {3, count_up}},
        {"generate", {1, forget_list}},
        {"accumulate", {3, accumulate_list}},
        {"min", {2, [](const Refs& each) { return pick_extreme(each, "<"); }}},
        {"max", {2, [](const Refs& each) { return pick_extreme(each, ">"); }}},
        {"sqrt", {1, [](const Refs& each) { return of_real(each, sqrtl); }}},
        {"sqrtf", {1, [](const Refs& each) { return of_real(each, sqrtl); }}},
        {"ceil", {1, [](const Refs& each) { return of_real(each, ceill); }}},
        {"floor", {1, [](const Refs& each) { return of_real(each, floorl); }}},
        {"strcpy", {2, [](const Refs& each) { return assign_from(each[0], *each[1]); }}},
        {"strncpy", {2, [](const Refs& each) { return assign_from(each[0], *each[1]); }}},
        {"strcpy_s", {3, [](const Refs& each) { return assign_from(each[0], *each[2]); }}},
        {"memcpy",
         {2, [](const Refs& each) { return assign_from(each[0], each[1]->is_number() ? Object{} : *each[1]); }}},
        {"aclrtMalloc", {1, [](const Refs& each) { return assign_from(each[0], *make_list({})); }}},
        {"aclrtMemcpy", {3, [](const Refs& each) { return assign_from(each[0], *each[2]); }}},
    };
    return table;
}

/// The object is the first argument.
const std::map<std::string, Builtin>& library_methods() {
    static const std::map<std::string, Builtin> table{
        {"data", {1, first_argument}},
        {"c_str", {1, first_argument}},
        {"get", {1, first_argument}},
        {"release", {1, first_argument}},
        {"begin", {1, first_argument}},
        {"end", {1, first_argument}},
        {"size", {1, length_of}},
        {"length", {1, length_of}},
        {"GetDimNum", {1, length_of}},
        {"push_back", {2, append}},
        {"emplace_back", {2, append}},
        {"AppendDim", {2, append}},
        {"resize", {2, resize_list}},
        {"SetDimNum", {2, resize_list}},
        {"assign", {2, assign_list}},
        {"insert", {1, [](const Refs& each) { return assign_from(each[0], {}); }}},
        {"reset", {2, [](const Refs& each) { return assign_from(each[0], *each[1]); }}},
        {"clear", {1, [](const Refs& each) { return refill(*each[0], 0, {}); }}},
        {"empty", {1, [](const Refs& each) { return apply_operator("==", *length_of(each), *make_number(0)); }}},
        {"at", {2, [](const Refs& each) { return element_at(*each[0], each[1]->integer()); }}},
        {"GetDim", {2, [](const Refs& each) { return element_at(*each[0], each[1]->integer()); }}},
        {"front", {1, [](const Refs& each) { return element_at(*each[0], 0); }}},
        {"back", {1, [](const Refs& each) { return element_at(*each[0], each[0]->size() - 1); }}},
        {"SetDim",
         {3, [](const Refs& each) { return assign_from(element_at(*each[0], each[1]->integer()), *each[2]); }}},
        {"MutableOriginShape", {1, [](const Refs& each) { return half_of_shape(each[0], 0); }}},
        {"GetOriginShape", {1, [](const Refs& each) { return half_of_shape(each[0], 0); }}},
        {"MutableStorageShape", {1, [](const Refs& each) { return half_of_shape(each[0], 1); }}},
        {"GetStorageShape", {1, [](const Refs& each) { return half_of_shape(each[0], 1); }}},
    };
    return table;
}

Ref call_builtin(const std::map<std::string, Builtin>& table, const std::string& name, const Refs& arguments) {
    const auto found = table.find(name);
    if (found == table.end()) return nullptr;
    return arguments.size() < found->second.fewest_arguments ? make() : found->second.run(arguments);
}

}  // namespace

Ref call_library_function(const std::string& name, const Refs& arguments) {
    if (Ref result = call_builtin(library_functions(), name, arguments)) return result;
    if (name == "Values") return make_list(arguments);
    // Every call of the runtime is taken to succeed.
    const bool gives_status = name.starts_with("aclrt") || name.starts_with("aclnn") || name == "aclInit";
    return gives_status ? make_number(0) : nullptr;
}

Ref call_library_method(const Ref& object, const std::string& name, const Refs& arguments) {
    Refs all{object};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return call_builtin(library_methods(), name, all);
}

Ref library_constant(const std::string& name) {
    static const std::map<std::string, long double> integers{
        {"true", 1},           {"false", 0},           {"ACL_SUCCESS", 0},       {"ACLNN_SUCCESS", 0},
        {"ACL_ERROR_NONE", 0}, {"INT_MAX", INT32_MAX}, {"INT32_MAX", INT32_MAX}, {"INT64_MAX", INT64_MAX}};
    if (name == "nullptr" || name == "NULL") return make(Object::Kind::Null);
    if (name == "INFINITY") return make_number(std::numeric_limits<long double>::infinity(), true);
    const auto found = integers.find(name);
    return found == integers.end() ? nullptr : make_number(found->second);
}

std::optional<bool> is_real_type(const std::string& name) {
    static const std::set<std::string> reals{"float", "double", "half", "fp16_t", "bfloat16", "_Float16", "__fp16"};
    static const std::set<std::string> integers{"int",     "long",     "short",    "unsigned", "signed",  "bool",
                                                "char",    "size_t",   "int8_t",   "int16_t",  "int32_t", "int64_t",
                                                "uint8_t", "uint16_t", "uint32_t", "uint64_t"};
    if (reals.contains(name)) return true;
    return integers.contains(name) ? std::optional(false) : std::nullopt;
}

bool is_container(const std::string& name) {
    return name == "vector" || name == "array" || name == "initializer_list" || name == "FVector";
}

bool is_plain_aggregate(const std::string& name) {
    static const std::set<std::string> names{"Shape", "StorageShape", "TensorDescription", "OpAttr", "Tensor",
                                             "pair",  "make_pair",    "StorageFormat",     "map"};
    return names.contains(name);
}

}  // namespace ascsim::cpp
