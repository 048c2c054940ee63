// The example programs that call an operator's aclnn interface. Each call is a case, with the program's own data.
#include <fmt/core.h>

#include "sim/shipped/cpp/evaluator.h"
#include "sim/shipped/readers/cpp_values.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

constexpr std::string_view kFirstStep = "GetWorkspaceSize";
/// A program may call it in a loop.
constexpr int kMaxCallsOfExample = 64;

/// The arguments of aclCreateTensor.
enum TensorArgumentPlace { kViewShape = 0, kDataType = 2, kFormat = 5, kStorageShape = 6, kDeviceData = 8 };

StatedTensor example_tensor(const cpp::Object& made) {
    if (made.text != "aclCreateTensor")
        throw Error(Code::Unsupported, "ascsim cannot determine how a tensor is created");
    StatedTensor tensor{word_of(made.item(kDataType)), made.item(kViewShape).integers(), word_of(made.item(kFormat))};
    if (made.item(kViewShape).kind == cpp::Object::Kind::Null) tensor.shape.emplace();
    if (const auto extent = made.item(kViewShape).integer()) tensor.shape = std::vector{*extent};
    // Some examples give the storage as one flat extent, and leave its blocks to the interface.
    if (tensor.format.ends_with("FRACTAL_NZ") && made.item(kStorageShape).size() > 1)
        tensor.shape = made.item(kStorageShape).integers();
    take_host_data(made.item(kDeviceData), tensor);
    return tensor;
}

StatedArgument example_argument(const cpp::Object& object) {
    using Kind = StatedArgument::Kind;
    if (object.kind == cpp::Object::Kind::Null) return {};
    if (object.kind != cpp::Object::Kind::Made) return {.kind = Kind::Value, .value = value_of_object(object)};
    if (object.text == "aclCreateTensor") return {.kind = Kind::Tensor, .tensors = {example_tensor(object)}};
    // The other functions take their elements, and then how many there are.
    const cpp::Object& elements = object.item(0);
    std::vector<const cpp::Object*> members{&elements};
    if (elements.is_list()) {
        members.clear();
        const auto count = std::min<std::uint64_t>(object.item(1).integer().value_or(elements.size()), elements.size());
        for (std::size_t i = 0; i < std::min(count, cpp::kMaxListItems); ++i) members.push_back(&elements.item(i));
    }
    StatedArgument argument{.kind = object.text == "aclCreateTensorList" ? Kind::List : Kind::Value};
    std::vector<Value> values;
    for (const cpp::Object* each : members) {
        if (argument.kind == Kind::List) {
            if (each->kind != cpp::Object::Kind::Null) argument.tensors.push_back(example_tensor(*each));
            continue;
        }
        values.push_back(value_of_object(each->text == "aclCreateScalar" ? each->item(0) : *each));
        if (values.back().is_null() || !object.text.starts_with("aclCreate")) return argument;
    }
    if (argument.kind == Kind::Value)
        argument.value = object.text == "aclCreateScalar" && !values.empty() ? values[0] : list_value(values);
    return argument;
}

}  // namespace

void read_aclnn_example(const std::filesystem::path& file, StatedCases& found) {
    int calls = 0;
    cpp::Evaluator evaluator(file, [&](const cpp::Call& call) {
        if (!call.name.starts_with("aclnn") || !call.name.ends_with(kFirstStep) || call.arguments.size() < 3) return;
        if (++calls > kMaxCallsOfExample) return;
        const StatedCase stated{file.stem().string() + (calls > 1 ? fmt::format(".{}", calls) : ""),
                                {file, call.line},
                                CaseLevel::Interface,
                                call.name.substr(0, call.name.size() - kFirstStep.size())};
        add_case(found, stated, [&](StatedCase& each) {
            // The last two take the workspace's size and the executor.
            for (std::size_t i = 0; i + 2 < call.arguments.size(); ++i)
                each.arguments.push_back(example_argument(*call.arguments[i]));
        });
    });
    evaluator.run_main();
    if (calls == 0) throw Error(Code::Unsupported, "ascsim finds no call of an aclnn function that main() reaches");
}

}  // namespace ascsim
