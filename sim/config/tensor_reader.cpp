#include "sim/config/tensor_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::size_t kMaxRank = 32;
constexpr std::size_t kMaxTensors = 1024;

/// Every spelling of a type: the one that we print, and then those of other tools.
std::vector<std::pair<std::string_view, DType>> dtype_spellings() {
    std::vector<std::pair<std::string_view, DType>> spellings;
    for (const DTypeRow& row : kDTypeRows) {
        if (row.type != DType::None) spellings.emplace_back(row.run_file_name, row.type);
    }
    spellings.insert(spellings.end(), {{"float16", DType::Half},
                                       {"float32", DType::Float},
                                       {"float64", DType::Double},
                                       {"fp16", DType::Half},
                                       {"bf16", DType::Bfloat16},
                                       {"fp32", DType::Float},
                                       {"int4b", DType::Int4},
                                       {"float8_e4m3fn", DType::Fp8E4M3},
                                       {"float8_e5m2", DType::Fp8E5M2},
                                       {"float8_e8m0", DType::Fp8E8M0},
                                       {"float8_e8m0fnu", DType::Fp8E8M0},
                                       {"float4_e2m1", DType::Fp4E2M1},
                                       {"float4_e1m2", DType::Fp4E1M2},
                                       {"chalf", DType::Complex32},
                                       {"cfloat", DType::Complex64},
                                       {"int", DType::Int32},
                                       {"bool_", DType::Bool}});
    return spellings;
}

DType read_dtype(const Value& value) {
    if (const auto type = parse_dtype(value.as_text())) return *type;
    std::vector<std::string> names;
    for (const auto& spelling : dtype_spellings()) names.emplace_back(spelling.first);
    throw value.error(fmt::format("unknown dtype '{}'", value.text), suggest_name(value.text, names));
}

std::vector<std::int64_t> read_shape(const Value& value, DType type) {
    std::vector<std::int64_t> shape;
    if (value.is_scalar() && value.number()) {
        shape.push_back(value.as_integer(0));
    } else {
        if (!value.is_list()) throw value.expected("a list of dimensions, such as [8, 2048]");
        for (const Value& extent : value.items) shape.push_back(extent.as_integer(0));
    }
    if (shape.size() > kMaxRank)
        throw value.error(fmt::format("{} axes are over the limit of {}", shape.size(), kMaxRank), {}, Code::Limit);

    // An extent of zero counts as one, so that no partial product can overflow either.
    double bytes = bits_of(type) / 8.0;
    for (const std::int64_t extent : shape) bytes *= static_cast<double>(std::max<std::int64_t>(extent, 1));
    if (bytes > static_cast<double>(kMaxTensorBytes)) {
        throw value.error(
            fmt::format("{:.0f} bytes are over the limit of {} GiB for a tensor", bytes, kMaxTensorBytes >> 30), {},
            Code::Limit);
    }
    return shape;
}

void flatten_values(const Value& value, std::vector<Value>& values) {
    if (!value.is_list()) {
        if (!value.number() && !value.boolean()) throw value.expected("a number");
        values.push_back(value);
        return;
    }
    for (const Value& item : value.items) flatten_values(item, values);
}

/// Lists within the list are rows. They may join the tensor's axes, but each must end where a row of the tensor does.
void require_whole_rows(const Value& list, const TensorSpec& tensor) {
    std::vector<std::int64_t> lengths{1};
    for (auto extent = tensor.shape.rbegin(); extent != tensor.shape.rend(); ++extent)
        lengths.push_back(lengths.back() * *extent);
    const auto long_axes = std::ranges::count_if(tensor.shape, [](std::int64_t extent) { return extent > 1; });
    for (const Value& row : list.items) {
        if (!row.is_list() || long_axes < 2) continue;
        std::vector<Value> values;
        flatten_values(row, values);
        if (std::ranges::count(lengths, std::ssize(values)) == 0) {
            throw row.error(fmt::format("a row of {} values does not fit the shape", values.size()),
                            "the last axis is the innermost list");
        }
        require_whole_rows(row, tensor);
    }
}

void read_init(const Value& init, TensorSpec& tensor) {
    if (init.is_list()) {
        tensor.contents = Contents::Values;
        flatten_values(init, tensor.values);
        if (tensor.is_open()) return;
        if (is_complex(tensor.dtype) && std::ssize(tensor.values) == 2 * tensor.elements())
            return require_whole_rows(init, tensor.parts());
        if (std::cmp_not_equal(tensor.values.size(), tensor.elements()))
            throw init.error(
                fmt::format("the list has {} values, but the shape has {}", tensor.values.size(), tensor.elements()));
        require_whole_rows(init, tensor);
        return;
    }
    Value constant = init;
    if (!init.number() && !init.boolean()) {
        const std::vector<std::string> words{"zeros", "ones", "random", "arange"};
        const std::size_t choice = init.as_choice(words);
        if (choice >= 2) {
            tensor.contents = choice == 2 ? Contents::Random : Contents::Arange;
            return;
        }
        constant.text = std::to_string(choice);
    }
    tensor.contents = Contents::Constant;
    tensor.values = {constant};
}

void read_range(const Value& range, TensorSpec& tensor) {
    if (tensor.contents != Contents::Uninit && tensor.contents != Contents::Random)
        throw range.error("a range can be used only with init: random");
    if (!range.is_list() || range.items.size() != 2) throw range.expected("[low, high]");
    for (const Value& bound : range.items) {
        if (!std::isfinite(bound.as_number())) throw bound.expected("a finite number");
    }
    if (range.items[0].as_number() > range.items[1].as_number())
        throw range.error(
            fmt::format("the low end, {}, is above the high end, {}", range.items[0].text, range.items[1].text));
    tensor.contents = Contents::Random;
    tensor.values = range.items;
}

void refuse_both(const Value& map, std::string_view first, std::string_view second) {
    if (map.given(first) != nullptr && map.given(second) != nullptr)
        throw map.at(second).error(fmt::format("'{}' and '{}' cannot be used together", first, second),
                                   "remove one of them");
}

void read_contents(const Value& map, TensorSpec& tensor) {
    refuse_both(map, "init", "file");
    if (const Value* init = map.given("init")) read_init(*init, tensor);
    if (const Value* file = map.given("file")) {
        tensor.contents = Contents::File;
        tensor.file = file->as_text();
    }
    if (const Value* range = map.given("range")) read_range(*range, tensor);
}

std::optional<double> read_tolerance(const Value* value) {
    if (value == nullptr) return std::nullopt;
    const double tolerance = value->as_number();
    if (!std::isfinite(tolerance) || tolerance < 0) throw value->expected("a finite number of at least 0");
    return tolerance;
}

std::filesystem::path read_save(const Value& value) {
    std::string text = value.as_text();
    std::ranges::replace(text, '\\', '/');
    std::filesystem::path path = std::filesystem::path(text).lexically_normal();
    if (path.is_absolute() || !path.has_filename() || *path.begin() == ".." || path == ".")
        throw value.error(fmt::format("'{}' is not a file inside the output folder", text),
                          "choose the folder with --out");
    constexpr std::array<std::string_view, 5> kReportExtensions{".json", ".html", ".csv", ".yaml", ".svg"};
    if (std::ranges::find(kReportExtensions, to_lower(path.extension().string())) != kReportExtensions.end())
        throw value.error("a tensor is saved as .bin or .npy");
    return path;
}

void read_checks(const Value& map, TensorSpec& tensor) {
    refuse_both(map, "expect", "formula");
    if (const Value* expect = map.given("expect")) tensor.expect = expect->as_text();
    if (const Value* formula = map.given("formula")) {
        tensor.formula = trim(formula->as_text());
        if (tensor.formula.empty()) throw formula->expected("a formula");
    }
    tensor.rtol = read_tolerance(map.given("rtol"));
    tensor.atol = read_tolerance(map.given("atol"));
    if (const Value* save = map.given("save")) tensor.save = read_save(*save);

    const bool checked = !tensor.expect.empty() || !tensor.formula.empty();
    const Value* output = map.given("output");
    tensor.output = output != nullptr ? output->as_boolean()
                                      : checked || (!tensor.save.empty() && tensor.contents == Contents::Uninit);
    if (output != nullptr && checked && !tensor.output) throw output->error("only an output can be checked");
    if (const Value* optional = map.given("optional")) {
        tensor.optional = optional->as_boolean();
        if (tensor.optional && (checked || !tensor.output))
            throw optional->error("only an output without `expect` or `formula` can be optional");
    }
}

void share_memory(const Value& map, const TensorSpec& owner, TensorSpec& tensor) {
    for (const char* key : {"init", "range", "file"}) refuse_both(map, "same_as", key);
    if (tensor.size() > owner.size()) {
        throw map.error(
            fmt::format("it has {} bytes, but {} has only {}", tensor.size().value, owner.name, owner.size().value));
    }
    tensor.same_as = std::make_shared<const TensorSpec>(owner);
    tensor.contents = owner.contents == Contents::Uninit ? Contents::Uninit : Contents::Shared;
}

/// `like` gives the dtype and the shape, where the map does not.
TensorSpec read_tensor(const Value& map, std::string name, const TensorSpec* like = nullptr) {
    if (!map.is_map()) throw map.expected("a tensor, such as {dtype: half, shape: [1024], init: random}");
    map.allow_keys({"dtype", "shape", "format", "origin_shape", "origin_format", "output", "init", "range", "file",
                    "same_as", "expect", "formula", "rtol", "atol", "save", "optional"});
    TensorSpec tensor{.name = std::move(name), .source = map};
    if (like != nullptr) std::tie(tensor.dtype, tensor.shape) = std::tie(like->dtype, like->shape);
    if (const Value* dtype = map.given("dtype")) tensor.dtype = read_dtype(*dtype);
    if (const Value* shape = map.given("shape")) tensor.shape = read_shape(*shape, tensor.dtype);
    tensor.shape_is_open = like == nullptr && map.given("shape") == nullptr;
    if (const Value* format = map.given("format")) tensor.format = to_upper(format->as_text());
    read_contents(map, tensor);
    read_checks(map, tensor);
    if (like != nullptr && map.given("same_as") != nullptr) {
        share_memory(map, *like, tensor);
        return tensor;
    }
    if (!tensor.output) tensor.require_complete();
    if (!tensor.output && tensor.contents == Contents::Uninit) {
        if (tensor.elements() > 0)
            throw map.error("the tensor has no contents", "give it init or file, or output: true");
        tensor.contents = Contents::Values;
    }
    return tensor;
}

/// The tensors that `same_as` names, which are several for a whole list. Nothing if the map lacks that key.
std::optional<TensorArgument> owners_of(const Value& map, const Value& tensors);

TensorArgument read_argument(const Value& entry, const Value& tensors) {
    if (!is_identifier(entry.name)) throw entry.error("a tensor's name must be an identifier, as in C");
    TensorArgument argument{entry.name, entry.where, entry.is_list()};
    const auto add = [&](const Value& map, const TensorSpec* owner) {
        const std::string name =
            argument.is_list ? fmt::format("{}[{}]", entry.name, argument.tensors.size()) : entry.name;
        argument.tensors.push_back(read_tensor(map, name, owner));
        if (argument.tensors.back().output != argument.output())
            throw map.error("the tensors of a list must be all inputs or all outputs");
    };
    if (entry.is_null()) return argument;
    for (const Value& map : entry.is_list() ? std::span(entry.items) : std::span(&entry, 1)) {
        const std::optional<TensorArgument> owners = owners_of(map, tensors);
        if (!owners) {
            add(map, nullptr);
            continue;
        }
        argument.is_list = argument.is_list || owners->is_list;
        for (const TensorSpec& owner : owners->tensors) add(map, &owner);
    }
    return argument;
}

std::optional<TensorArgument> owners_of(const Value& map, const Value& tensors) {
    const Value* same_as = map.is_map() ? map.given("same_as") : nullptr;
    if (same_as == nullptr) return std::nullopt;
    const std::string name(trim(same_as->as_text()));
    const Value* entry = tensors.given(name.substr(0, name.find('[')));
    if (entry == nullptr) {
        std::vector<std::string> names;
        for (const Value& each : tensors.items) {
            if (!each.is_null()) names.push_back(each.name);
        }
        throw same_as->error(fmt::format("there is no tensor '{}'", name), suggest_name(name, names));
    }
    for (const Value& other : entry->is_list() ? std::span(entry->items) : std::span(entry, 1)) {
        if (other.is_map() && other.given("same_as") != nullptr)
            throw same_as->error(fmt::format("{} has `same_as` itself", entry->name),
                                 "name the tensor that owns the memory");
    }
    TensorArgument owners = read_argument(*entry, tensors);
    if (name != entry->name) {
        std::erase_if(owners.tensors, [&](const TensorSpec& member) { return member.name != name; });
        if (owners.tensors.empty()) throw same_as->error(fmt::format("there is no tensor '{}'", name));
        owners.is_list = false;
    }
    for (const TensorSpec& owner : owners.tensors) owner.require_complete();
    return owners;
}

}  // namespace

std::optional<DType> parse_dtype(std::string_view name) {
    const std::string folded = to_lower(trim(name));
    std::string_view word = folded;
    for (const std::string_view prefix : {"np.", "numpy.", "torch.", "dt_"}) {
        if (word.starts_with(prefix)) word.remove_prefix(prefix.size());
    }
    if (word.ends_with("_t")) word.remove_suffix(2);
    for (const auto& [spelling, type] : dtype_spellings()) {
        if (spelling == word) return type;
    }
    return std::nullopt;
}

std::string_view run_file_name(DType type) { return type == DType::None ? name_of(type) : row_of(type).run_file_name; }

std::vector<TensorArgument> read_tensors(const Value& tensors) {
    std::vector<TensorArgument> arguments;
    std::map<std::filesystem::path, std::string> saved;
    std::size_t count = 0;
    for (const Value& entry : tensors.as_map()) {
        count += entry.is_list() ? entry.items.size() : 1;
        if (count > kMaxTensors)
            throw entry.error(fmt::format("the run is over the limit of {} tensors", kMaxTensors), {}, Code::Limit);
        for (const TensorSpec& tensor : arguments.emplace_back(read_argument(entry, tensors)).tensors) {
            if (tensor.save.empty() || saved.try_emplace(tensor.save, tensor.name).second) continue;
            throw tensor.source.at("save").error(fmt::format("{} is saved to the same file", saved[tensor.save]));
        }
    }
    return arguments;
}

TensorSpec completed_tensor(const TensorSpec& tensor, DType dtype, const std::vector<std::int64_t>& shape) {
    TensorSpec like{.dtype = tensor.dtype == DType::None ? dtype : tensor.dtype};
    if (tensor.shape_is_open) {
        Value extents{.kind = Value::Kind::List, .path = tensor.source.path, .where = tensor.source.where};
        for (const std::int64_t extent : shape)
            extents.items.push_back({.kind = Value::Kind::Scalar, .text = std::to_string(extent)});
        like.shape = read_shape(extents, like.dtype);
    }
    return read_tensor(tensor.source, tensor.name, &like);
}

void drop_overridden_rivals(Value& tensor) {
    const auto replace = [&](std::string_view winner, std::string_view loser) {
        const Value* given = tensor.given(winner);
        const Value* rival = tensor.given(loser);
        if (given != nullptr && rival != nullptr && given->where.file.empty() && !rival->where.file.empty())
            tensor.erase(loser);
    };
    replace("init", "file");
    replace("file", "init");
    replace("file", "range");
    replace("expect", "formula");
    replace("formula", "expect");
    const Value* init = tensor.given("init");
    if (init != nullptr && !equal_ignoring_case(init->text, "random")) replace("init", "range");
}

}  // namespace ascsim
