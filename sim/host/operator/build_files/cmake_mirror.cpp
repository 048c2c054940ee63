#include "sim/host/operator/build_files/cmake_mirror.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {

extern const std::string_view kCMakeHarness;

namespace {

/// A folder's own CMakeLists.txt has this name in the mirror, where one of ours includes it.
constexpr std::string_view kOwnList = "CMakeLists.txt.ascsim";

bool lies_under(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string without(std::string text, std::string_view part, std::string_view replacement = {}) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size()))
        text.replace(at, part.size(), replacement);
    return text;
}

}  // namespace

CMakeMirror::CMakeMirror(const std::vector<std::filesystem::path>& folders)
    : prefix_(std::filesystem::canonical(temporary_.path()) / "mirror"), top_(folders.front().parent_path()) {
    // A project may reach into the folder above its top one.
    make_folder(mirrored(top_).parent_path());
    std::filesystem::create_directory_symlink(top_, mirrored(top_));

    for (const std::filesystem::path& folder : folders) {
        const std::filesystem::path list = folder / "CMakeLists.txt";
        const bool is_top = folder == folders.front();
        std::string text;
        if (is_top) {
            text = fmt::format(
                "cmake_minimum_required(VERSION 3.16)\nproject(mirror NONE)\nset(ASCSIM_MIRROR [==[{}]==])\n"
                "set(ASCSIM_OWN_LIST {})\nset(ASCSIM_SOC ${{ASCEND_COMPUTE_UNIT}})\n{}",
                prefix_, kOwnList, kCMakeHarness);
        }
        text +=
            "ascsim_now_in(\"${CMAKE_CURRENT_SOURCE_DIR}\")\nset(ASCEND_COMPUTE_UNIT ${ASCSIM_SOC})\n"
            "include(${ASCSIM_OWN_LIST})\n";
        for (const std::filesystem::path& below : folders) {
            if (below != folder && lies_under(below, folder))
                text += fmt::format("add_subdirectory([==[{}]==] ascsim_adopted)\n",
                                    below.lexically_relative(folder).string());
        }
        replace(mirrored(list), text + (is_top ? "ascsim_finish()\n" : ""));
        replace(mirrored(folder / kOwnList), std::filesystem::is_regular_file(list) ? read_text_file(list) : "");
    }
}

std::filesystem::path CMakeMirror::mirrored(const std::filesystem::path& path) const {
    return path == path.root_path() ? prefix_ : prefix_ + path.string();
}

std::string CMakeMirror::original(std::string text) const {
    return without(without(std::move(text), prefix_), kOwnList, "CMakeLists.txt");
}

Location CMakeMirror::original(const Location& place) const {
    int line = place.line;
    if (const auto added = added_lines_.find(place.file); added != added_lines_.end())
        line -= static_cast<int>(std::ranges::count_if(added->second, [&](int each) { return each <= place.line; }));
    return {std::filesystem::path(original(place.file)).lexically_normal(), line};
}

/// Turns a link to a folder into a folder of links, so that a file in it can be replaced.
void CMakeMirror::open_folder(const std::filesystem::path& folder) const {
    if (folder != mirrored(top_)) open_folder(folder.parent_path());
    if (!std::filesystem::is_symlink(folder)) return;
    const std::filesystem::path real = std::filesystem::read_symlink(folder);
    std::filesystem::remove(folder);
    make_folder(folder);
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(real, unreadable))
        std::filesystem::create_symlink(entry.path(), folder / entry.path().filename());
}

bool CMakeMirror::replace(const std::filesystem::path& file, const std::string& text) const {
    const std::filesystem::path plain = file.lexically_normal();
    if (!lies_under(plain, mirrored(top_))) return false;
    open_folder(plain.parent_path());
    // Writing would follow the link to the user's file.
    std::filesystem::remove(plain);
    write_atomically(plain, text);
    return true;
}

bool CMakeMirror::skip_command(const Location& place, const std::string& name) {
    std::vector<std::string> lines = split(read_own_file(place.file), '\n');
    if (place.line < 1 || std::cmp_greater(place.line, lines.size())) return false;
    std::string& line = lines[static_cast<std::size_t>(place.line - 1)];
    const std::string command = to_lower(name);
    const std::size_t at = to_lower(line).find(command);
    if (at == std::string::npos) return false;

    const bool opens_block = command == "if" || command == "elseif" || command == "while" || command == "foreach";
    line.replace(at, name.size(), opens_block ? command + "(FALSE)\nascsim_skipped" : "ascsim_skipped");
    if (opens_block) {
        std::vector<int>& added = added_lines_[place.file];
        for (int& each : added) each += static_cast<int>(each > place.line);
        added.push_back(place.line + 1);
    }
    return replace(place.file, join(lines, "\n"));
}

bool CMakeMirror::empty_file(const std::filesystem::path& file) { return replace(file, ""); }

}  // namespace ascsim
