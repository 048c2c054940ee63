#include "sim/host/operator/inference/inference_sources.h"

#include <algorithm>

namespace ascsim {
namespace {

Paths graph_sources_of(const std::filesystem::path& project) {
    Paths sources;
    std::error_code ignored;
    for (const auto& child : std::filesystem::directory_iterator(project / "op_graph", ignored)) {
        if (child.path().extension() == ".cpp" || child.path().extension() == ".cc") sources.push_back(child.path());
    }
    std::ranges::sort(sources);
    return sources;
}

bool registers_inference(const std::filesystem::path& file, const std::vector<std::string>& operators) {
    const SourceText text(file);
    const std::vector<std::string> named = text.first_arguments("IMPL_OP");
    return std::ranges::find_first_of(named, operators, same_operator_name) != named.end() &&
           (text.contains("InferShape(") || text.contains("InferDataType(") || text.contains("InferOutDataType"));
}

}  // namespace

InferenceSources inference_sources(const ProjectLayout& layout, const std::string& entry, const Paths& taken) {
    std::vector<std::string> operators{layout.folder().filename()};
    for (const std::filesystem::path& file : taken)
        std::ranges::copy(SourceText(file).first_arguments("OP_ADD"), std::back_inserter(operators));
    if (std::ranges::any_of(operators, [&](const std::string& name) { return same_operator_name(name, entry); }))
        operators = {entry};

    const auto among = [&](Paths files) {
        std::erase_if(files, [&](const std::filesystem::path& file) {
            return std::ranges::count(taken, file) != 0 || !registers_inference(file, operators);
        });
        // One function may serve every chip from a file that is named for another.
        const auto is_foreign = [&](const std::filesystem::path& file) { return layout.for_other_chips(file); };
        if (!std::ranges::all_of(files, is_foreign)) std::erase_if(files, is_foreign);
        return files;
    };
    InferenceSources sources{among(layout.host_sources()), among(graph_sources_of(layout.folder()))};
    if (sources.host.empty()) sources.host = among(layout.dependency_sources());
    return sources;
}

}  // namespace ascsim
