// The unit tests of an operator's tiling and shape inference. A test describes its call with a TilingContextPara or an
// InfershapeContextPara, or builds it with a context faker.
#include <fmt/core.h>

#include <algorithm>

#include "sim/shipped/cpp/evaluator.h"
#include "sim/shipped/project_files.h"
#include "sim/shipped/readers/cpp_values.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

using cpp::Object;
using TensorRole = StatedArgument::Role;

/// A Shape is a list of extents. A StorageShape is the original shape and then the stored one, which may be left empty.
std::optional<std::vector<std::int64_t>> unit_test_shape(const Object& shape) {
    if (!shape.item(0).is_list()) return shape.integers();
    return unit_test_shape(shape.item(1).size() != 0 ? shape.item(1) : shape.item(0));
}

StatedArgument unit_test_tensor(const Object& shape, TensorRole role, const Object& dtype, const Object& format) {
    if (shape.kind == Object::Kind::Null) return {.role = role};
    StatedTensor tensor{word_of(dtype), unit_test_shape(shape), word_of(format)};
    // A test of the inference leaves its outputs empty.
    if (role == TensorRole::Output && tensor.shape && tensor.shape->empty()) tensor.shape.reset();
    return {{}, StatedArgument::Kind::Tensor, role, {tensor}};
}

void add_attributes(const Object& pairs, StatedCase& stated) {
    for (const cpp::Ref& pair : pairs.items) {
        stated.arguments.push_back({pair->item(0).text,
                                    StatedArgument::Kind::Value,
                                    TensorRole::Attribute,
                                    {},
                                    value_of_object(pair->item(1))});
    }
}

/// `counts` has the number of tensors of each of the OpDef's parameters. Tests often get it wrong, to no effect.
bool add_grouped(const std::vector<StatedArgument>& flat, const Object& counts, StatedCase& stated) {
    const auto lengths = counts.integers().value_or(std::vector<std::int64_t>{});
    std::vector<StatedArgument> grouped;
    std::size_t next = 0;
    for (const std::int64_t length : lengths) {
        if (flat.empty() || length < 0 || static_cast<std::size_t>(length) > flat.size() - next) break;
        StatedArgument& argument = grouped.emplace_back(StatedArgument{.role = flat[0].role});
        for (std::int64_t i = 0; i < length; ++i, ++next)
            argument.tensors.insert(argument.tensors.end(), flat[next].tensors.begin(), flat[next].tensors.end());
    }
    const bool usable = next == flat.size() && std::ranges::count(lengths, 1) != std::ssize(lengths);
    for (const StatedArgument& each : usable ? grouped : flat) stated.arguments.push_back(each);
    return usable;
}

/// The operator's type, its inputs and its outputs; then, each if needed, attributes and the counts of both.
void fill_from_para(const Object& para, StatedCase& stated) {
    if (para.item(0).kind == Object::Kind::Text) stated.subject = para.item(0).text;
    if (!para.item(1).is_list()) throw Error(Code::Unsupported, "ascsim cannot determine its inputs");
    const bool has_attributes = para.item(3).is_list() && !para.item(3).item(0).is_number();
    if (has_attributes) add_attributes(para.item(3), stated);
    for (const TensorRole role : {TensorRole::Input, TensorRole::Output}) {
        const std::size_t side = role == TensorRole::Input ? 0 : 1;
        std::vector<StatedArgument> flat;
        for (const cpp::Ref& each : para.item(1 + side).items) {
            flat.push_back(unit_test_tensor(each->item(0), role, each->item(1), each->item(2)));
            if (each->item(3).truth() == true && !flat.back().tensors.empty())
                take_host_data(each->item(4), flat.back().tensors[0]);
        }
        const bool grouped = add_grouped(flat, para.item((has_attributes ? 4 : 3) + side), stated);
        if (role == TensorRole::Input) stated.flat = !grouped;
    }
}

std::vector<StatedArgument> faker_tensors(const Object& faker, TensorRole role) {
    const std::string side = role == TensorRole::Input ? "Input" : "Output";
    cpp::Ref shapes = faker.member(side + "Shapes");
    if (!shapes) shapes = faker.member(side + "Tensors");
    std::vector<StatedArgument> flat;
    for (const cpp::Ref& shape : shapes ? shapes->item(0).items : cpp::Refs{}) {
        // A description counts only the tensors that are given.
        const auto place = std::ranges::count_if(flat, [](const auto& each) { return !each.tensors.empty(); });
        const Object* description = &shapes->item(SIZE_MAX);
        for (const auto index : {place, std::ssize(flat)}) {
            for (const cpp::Member& call : faker.members) {
                if (call.name == "Node" + side + "Td" && call.object->item(0).integer() == index)
                    description = call.object.get();
            }
        }
        flat.push_back(unit_test_tensor(*shape, role, description->item(1), description->item(3)));
    }
    return flat;
}

void fill_from_faker(const Object& faker, StatedCase& stated) {
    const cpp::Ref none = cpp::make();
    const auto arguments_of = [&](const char* method) { return faker.member(method) ? faker.member(method) : none; };
    if (const Object& type = arguments_of("SetOpType")->item(0); type.kind == Object::Kind::Text)
        stated.subject = type.text;
    const std::vector<StatedArgument> inputs = faker_tensors(faker, TensorRole::Input);
    if (inputs.empty()) throw Error(Code::Unsupported, "ascsim cannot determine its inputs");
    stated.flat = !add_grouped(inputs, arguments_of("IrInstanceNum")->item(0), stated);
    add_grouped(faker_tensors(faker, TensorRole::Output), arguments_of("IrInstanceNum")->item(1), stated);
    add_attributes(arguments_of("NodeAttrs")->item(0), stated);
    for (const cpp::Member& call : faker.members) {
        if (call.name == "Attr") add_attributes(*cpp::make_list({call.object}), stated);
    }
}

void add_chips(const Object& object, std::vector<std::string>& chips) {
    if (object.kind == Object::Kind::Text) std::ranges::copy(chips_named_in(object.text), std::back_inserter(chips));
    if (const std::string& code = object.item(1).text; object.item(0).text == "NpuArch" && code.size() == 4)
        chips.push_back("arch" + code.substr(0, 2));
    for (const cpp::Ref& each : object.items) add_chips(*each, chips);
}

/// Hears the calls of one run of one test.
class UnitTestListener {
public:
    void hear(const cpp::Call& call) {
        if (call.name.ends_with("ContextPara") && call.arguments.size() >= 3) {
            contexts_.push_back(copy_of(*cpp::make_list(call.arguments)));
            for (std::size_t i = 3; i < call.arguments.size(); ++i) {
                if (!call.arguments[i]->is_list()) add_chips(*call.arguments[i], chips_);
            }
        } else if (call.name == "Build" && call.receiver != nullptr &&
                   (call.receiver->text == "TilingContextFaker" || call.receiver->text == "InferShapeContextFaker")) {
            contexts_.push_back(copy_of(*call.receiver));
        } else if (call.name == "SetPlatformRes" || call.name == "GetPlatFormInfos") {
            add_chips(*cpp::make_list(call.arguments), chips_);
        } else if (call.name == "GTEST_SKIP" || expects_failure(call)) {
            if (!contexts_.empty()) contexts_.pop_back();
        }
    }

    void add_cases(StatedCase stated, StatedCases& found) {
        if (!chips_.empty()) stated.chips = chips_;
        const std::string name = stated.name;
        for (std::size_t i = 0; i < contexts_.size(); ++i) {
            if (i != 0) stated.name = fmt::format("{}.{}", name, i + 1);
            add_case(found, stated, [&](StatedCase& each) {
                (contexts_[i]->is_list() ? fill_from_para : fill_from_faker)(*contexts_[i], each);
            });
        }
    }

private:
    static bool expects_failure(const cpp::Call& call) {
        const auto has = [&](std::string_view word) {
            return std::ranges::any_of(call.arguments, [&](const cpp::Ref& each) { return word_of(*each) == word; });
        };
        if (call.name.ends_with("_FALSE"))
            return !call.arguments.empty() && call.arguments[0]->text.starts_with("Execute");
        if (call.name.ends_with("_NE")) return has("GRAPH_SUCCESS");
        return has("GRAPH_FAILED") || has("GRAPH_PARAM_INVALID");
    }

    cpp::Refs contexts_;
    std::vector<std::string> chips_;
};

/// A table's rows usually have their names as their first field.
std::string parameter_name(const Object& parameter, std::size_t position) {
    const bool named = !parameter.members.empty() && parameter.members[0].object->kind == Object::Kind::Text;
    return named ? parameter.members[0].object->text : std::to_string(position);
}

}  // namespace

void read_unit_tests(const std::filesystem::path& file, StatedCases& found) {
    UnitTestListener listener;
    cpp::Evaluator evaluator(file, [&](const cpp::Call& call) { listener.hear(call); });
    for (const cpp::Test& test : evaluator.tests()) {
        const cpp::Refs parameters = test.takes_parameter ? evaluator.parameters_of(test) : cpp::Refs{nullptr};
        if (parameters.empty())
            found.unusable.push_back({test.name, {file, test.line}, "ascsim cannot determine its parameters"});
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            listener = {};
            evaluator.run(test, parameters[i]);
            const std::string name = test.name + (parameters[i] ? "." + parameter_name(*parameters[i], i) : "");
            listener.add_cases({name, {file, test.line}, CaseLevel::Host, {}, chips_named_in(name)}, found);
        }
    }
}

}  // namespace ascsim
