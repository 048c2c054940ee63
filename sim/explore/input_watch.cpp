#include "sim/explore/input_watch.h"

#include <fmt/core.h>

#include "sim/base/files.h"

namespace ascsim {

InputWatch::InputWatch(const std::filesystem::path& run_file)
    : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(run_file).parent_path())) {}

std::string InputWatch::name_of(const std::filesystem::path& path) const {
    const std::string& text = path.native();
    const bool is_beside = text.starts_with((folder_ / "").native());
    const bool installed = text.starts_with(resource_dir().native()) || text.find("-packages/") != std::string::npos ||
                           (!is_beside && text.starts_with("/usr/"));
    return installed ? text : path.lexically_relative(folder_).string();
}

void InputWatch::add(const Input& input) {
    const auto [entry, is_new] = versions_.try_emplace({input.path, input.aspect});
    Version& known = entry->second;
    if (known.stamps.contains(input.stamp)) return;
    const std::string digest = digest_of(input.path, input.aspect);
    if (stamp_of(input.path, input.aspect) != input.stamp || (!is_new && digest != known.digest)) {
        throw Error(
            Code::InvalidInput,
            fmt::format("{} changed while the points were running, so their results cannot be compared", input.path),
            {}, "run the command again; if you want to edit the file in the meantime, run it on a copy");
    }
    known.digest = digest;
    // The command as a whole has read it too.
    note_input(input);
    known.stamps.insert(input.stamp);
    if (is_new) new_.push_back({name_of(input.path), input.aspect, digest});
}

void InputWatch::add(const std::vector<Input>& inputs) {
    for (const Input& input : inputs) add(input);
}

void InputWatch::check() {
    for (const auto& [key, version] : versions_) add({key.first, key.second, stamp_of(key.first, key.second)});
}

std::optional<std::string> InputWatch::resume(const std::vector<KnownInput>& inputs) {
    decltype(versions_) earlier;
    for (const KnownInput& input : inputs) {
        const std::filesystem::path path = folder_ / input.name;
        const std::string stamp = stamp_of(path, input.aspect);
        if (digest_of(path, input.aspect) != input.digest) return input.name;
        earlier[{path, input.aspect}] = {input.digest, {stamp}};
    }
    for (auto& [key, version] : earlier) {
        const std::string digest = version.digest;
        if (versions_.try_emplace(key, std::move(version)).second)
            new_.push_back({name_of(key.first), key.second, digest});
    }
    return std::nullopt;
}

}  // namespace ascsim
