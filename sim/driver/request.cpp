#include "sim/driver/request.h"

#include "sim/config/yaml.h"

namespace ascsim {
namespace {

/// In the document, so that a run file made from it has them too.
void prepend_include_dirs(Value& document, const std::vector<std::filesystem::path>& folders) {
    if (folders.empty() || !document.is_map()) return;
    if (document.find("include_dirs") == nullptr) set_at_path(document, {.name = "include_dirs"});
    Value& list = *document.find("include_dirs");
    if (list.is_scalar()) list = {.name = list.name, .items = {list}, .path = list.path, .where = list.where};
    if (!list.is_map()) list.kind = Value::Kind::List;
    for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
        list.items.insert(list.items.begin(),
                          {.kind = Value::Kind::Scalar, .text = escape_dollars(*folder), .path = "-I"});
    }
}

}  // namespace

RunRequest RunRequest::with(const std::vector<Override>& more) const {
    RunRequest changed = *this;
    changed.overrides.insert(changed.overrides.end(), more.begin(), more.end());
    return changed;
}

RunSpec RunRequest::load() const {
    Value document = load_yaml_file(file);
    prepend_include_dirs(document, include_dirs);
    return read_run(std::move(document), file, overrides);
}

}  // namespace ascsim
