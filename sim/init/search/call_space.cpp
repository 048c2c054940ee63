#include "sim/init/search/call_space.h"

#include <algorithm>
#include <array>

namespace ascsim {
namespace {

constexpr std::size_t kListLength = 2;

/// Lower is plainer.
int oddness_of(DType dtype, const std::string& format) {
    const bool usual = dtype == DType::None || dtype == DType::Half || dtype == DType::Float || dtype == DType::Int32 ||
                       dtype == DType::Int64;
    return (usual ? 0 : 1) + (format.starts_with("FRACTAL") || format.ends_with("C0") ? 2 : 0);
}

}  // namespace

CallSpace::CallSpace(OperatorOutline outline, ProjectHints hints)
    : outline_(std::move(outline)), hints_(std::move(hints)) {
    const std::vector<TensorOutline>& tensors = outline_.tensors;
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t each = 0; each < (tensors.empty() ? 1 : tensors.front().dtypes.size()); ++each) {
        int oddness = 0;
        bool simulated = true;
        for (const TensorOutline& tensor : tensors) {
            simulated = simulated && (tensor.optional || !tensor.dtypes[each].empty());
            if (!tensor.optional && simulated) oddness += oddness_of(tensor.dtypes[each].front(), tensor.formats[each]);
        }
        if (simulated) ranked.emplace_back(oddness, each);
    }
    std::ranges::sort(ranked);
    for (const auto& [oddness, each] : ranked) combinations_.push_back(each);

    const bool has_reals = std::ranges::any_of(tensors, [](const TensorOutline& tensor) {
        return tensor.input && std::ranges::any_of(tensor.dtypes, [](const std::vector<DType>& types) {
                   return std::ranges::any_of(types, is_real);
               });
    });
    for (const TensorOutline& tensor : tensors) {
        // An input that may be floating is data even as an integer.
        const bool may_be_real = std::ranges::any_of(
            tensor.dtypes, [](const std::vector<DType>& types) { return std::ranges::any_of(types, is_real); });
        const TensorRole as_real = role_of(tensor, DType::Float, has_reals);
        roles_.emplace_back(as_real, role_of(tensor, DType::Int32, has_reals && !may_be_real));
        positive_.push_back(suggests_positive(tensor.name));
    }
}

bool CallSpace::allows(std::size_t tensor, std::size_t combination, DType dtype) const {
    const std::vector<DType>& types = outline_.tensors[tensor].dtypes[combination];
    return dtype != DType::None && (std::ranges::count(types, dtype) != 0 || types == std::vector{DType::None});
}

DType CallSpace::dtype_in(std::size_t tensor, std::size_t combination) const {
    const std::vector<DType>& types = outline_.tensors[tensor].dtypes[combination];
    return types.empty() || types.front() == DType::None ? DType::Half : types.front();
}

std::size_t CallSpace::combination_of(const GuessedCall& call) const {
    const auto fit_of = [&](std::size_t combination) {
        int fit = 0;
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            if (call.arguments[i].tensors.empty()) continue;
            const GuessedTensor& tensor = call.arguments[i].tensors.front();
            if (allows(i, combination, tensor.dtype)) fit += i == 0 ? 150 : 100;
            if (tensor.format == outline_.tensors[i].formats[combination]) ++fit;
        }
        return fit;
    };
    return *std::ranges::max_element(combinations_, {}, fit_of);
}

void CallSpace::apply_combination(GuessedCall& call, std::size_t combination) const {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        for (GuessedTensor& tensor : call.arguments[i].tensors) {
            if (allows(i, combination, tensor.dtype)) continue;
            const DType dtype = dtype_in(i, combination);
            const bool fits = is_real(tensor.dtype) == is_real(dtype) && bits_of(dtype) >= 32;
            if (tensor.dtype != DType::None && !fits) tensor = {.shape = tensor.shape, .format = tensor.format};
            tensor.dtype = dtype;
        }
    }
}

TensorRole CallSpace::role(std::size_t tensor, DType dtype) const {
    return is_real(part_of(dtype)) || bits_of(dtype) < 32 ? roles_[tensor].first : roles_[tensor].second;
}

Extents CallSpace::main_shape(const GuessedCall& call) const {
    std::optional<Extents> first;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (call.arguments[i].tensors.empty()) continue;
        const GuessedTensor& tensor = call.arguments[i].tensors.front();
        if (count_of(tensor.shape) <= 1) continue;
        if (role(i, tensor.dtype) == TensorRole::Data) return tensor.shape;
        if (!first) first = tensor.shape;
    }
    return first.value_or(plain_shape(1));
}

std::size_t CallSpace::list_length(const GuessedCall& call) const {
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (outline_.tensors[i].list && !call.arguments[i].tensors.empty()) return call.arguments[i].tensors.size();
    }
    return 0;
}

GuessedArgument CallSpace::argument_for(const GuessedCall& call, std::size_t tensor) const {
    const DType dtype = dtype_in(tensor, combination_of(call));
    std::size_t length = outline_.tensors[tensor].list ? list_length(call) : 1;
    if (length == 0) length = kListLength;
    return {std::vector(length, GuessedTensor{dtype, shape_for(role(tensor, dtype), main_shape(call))})};
}

bool CallSpace::counts_absent(const GuessedCall& call) const {
    bool has_gap = false;
    for (std::size_t i = 0; i < call.arguments.size() && hints_.has_generated_interface; ++i) {
        const TensorOutline& tensor = outline_.tensors[i];
        if (!tensor.input) continue;
        if (has_gap && !call.arguments[i].tensors.empty()) return true;
        has_gap = has_gap || (call.arguments[i].tensors.empty() && !tensor.list);
    }
    return false;
}

const std::string& CallSpace::attribute(const GuessedCall& call, std::size_t position) const {
    return call.attributes[position].empty() ? outline_.attributes[position].value : call.attributes[position];
}

std::pair<std::string, std::string> CallSpace::written_attribute(const GuessedCall& call, std::size_t position) const {
    const AttributeOutline& outline = outline_.attributes[position];
    std::string value = attribute(call, position);
    if (!hints_.attributes_by_position) return {outline.name, value};
    // Such an attribute has the type that it is written in.
    if (outline.kind == AttributeType::Float && value.find_first_not_of("-0123456789") == std::string::npos)
        value += ".0";
    return {"", value};
}

Extents plain_shape(std::size_t rank) {
    static const std::array<Extents, 6> kShapes{
        {{}, {16384}, {128, 256}, {4, 64, 128}, {2, 8, 32, 64}, {2, 4, 8, 16, 32}}};
    Extents shape = kShapes[std::min(rank, kShapes.size() - 1)];
    shape.insert(shape.begin(), rank - shape.size(), 1);
    return shape;
}

std::vector<Extents> related_shapes(const Extents& shape) {
    std::vector<Extents> shapes{shape};
    const auto add = [&](Extents one) {
        if (std::ranges::count(shapes, one) == 0) shapes.push_back(std::move(one));
    };
    for (std::ptrdiff_t axis = std::ssize(shape); axis-- > 0;) {
        add({shape[axis]});
        add({shape.begin() + axis, shape.end()});
        Extents reduced = shape;
        reduced[axis] = 1;
        add(reduced);
        reduced.erase(reduced.begin() + axis);
        add(reduced);
        add({shape.begin(), shape.begin() + axis});
        add({count_of({shape.begin(), shape.begin() + axis})});
    }
    add({count_of(shape)});
    if (shape.size() > 1) {
        Extents transposed = shape;
        std::swap(transposed.back(), transposed[shape.size() - 2]);
        add(transposed);
    }
    return shapes;
}

}  // namespace ascsim
