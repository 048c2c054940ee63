#include "sim/cli/named_files.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <map>

#include "sim/base/files.h"
#include "sim/base/inputs.h"
#include "sim/report/folder/unlisted_files.h"
#include "sim/report/formats/sarif.h"
#include "sim/report/waveform_mark.h"

namespace ascsim {
namespace {

/// What a file of ours has near its start, by the option that names it.
const std::map<std::string_view, std::string_view> kNamedFileMarks{
    {"sarif", "\"driver\": {\n          \"name\": \"ascsim\",\n"},
    {"junit", "<testsuites name=\"ascsim "},
    {"vcd", kWaveformMark}};

void require_own_kind(const std::filesystem::path& file, std::string_view option) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored) || is_stream(file)) return;
    const bool is_ours = file_size(file, ignored) == 0 || opens_with_mark(file, kNamedFileMarks.at(option));
    if (!is_ours || is_input(file)) throw cannot_replace(file, fmt::format("--{}", option));
}

void make_room_for(const std::filesystem::path& file) {
    make_folder(file.parent_path());
    remove_abandoned_temporaries(file.parent_path());
}

void require_different_files(const Arguments& arguments) {
    std::map<std::filesystem::path, std::string_view> options;
    for (const char* option : {"baseline", "junit", "sarif", "vcd"}) {
        const std::optional<std::string> file = arguments.text(option);
        if (!file || is_stream(*file)) continue;
        std::error_code ignored;
        const auto [other, is_new] =
            options.try_emplace(weakly_canonical(std::filesystem::absolute(*file, ignored), ignored), option);
        if (!is_new)
            throw Error(Code::InvalidInput, fmt::format("--{} and --{} both name {}", other->second, option, *file));
    }
}

}  // namespace

void clear_named_files(const Arguments& arguments) {
    require_different_files(arguments);
    for (const auto& [option, mark] : kNamedFileMarks) {
        const std::filesystem::path file = arguments.text(option).value_or("");
        require_own_kind(file, option);
        std::error_code ignored;
        if (is_stream(file) || !opens_with_mark(file, mark)) continue;
        if (is_symlink(file, ignored)) {
            write_atomically(file, "");
        } else {
            remove(file, ignored);
        }
    }
}

void write_named_file(const Arguments& arguments, std::string_view option, std::string_view bytes) {
    const std::optional<std::string> file = arguments.text(option);
    if (!file) return;
    require_own_kind(*file, option);
    update_named_file(*file, bytes);
}

void copy_to_named_file(const Arguments& arguments, std::string_view option, const std::filesystem::path& contents) {
    constexpr std::size_t kPieceBytes = 1 << 20;
    const std::filesystem::path file = arguments.text(option).value();
    require_own_kind(file, option);
    make_room_for(file);
    AtomicFile out(file);
    std::ifstream in(contents, std::ios::binary);
    std::string piece(kPieceBytes, '\0');
    while (in.read(piece.data(), kPieceBytes).gcount() > 0)
        out.write({piece.data(), static_cast<std::size_t>(in.gcount())});
    if (!in.eof()) throw write_error(file, EIO);
    out.commit();
}

void write_sarif(const Arguments& arguments, const std::vector<Diagnostic>& diagnostics) {
    if (arguments.has("sarif")) write_named_file(arguments, "sarif", sarif_json(diagnostics));
}

void update_named_file(const std::filesystem::path& file, std::string_view bytes) {
    make_room_for(file);
    write_atomically(file, bytes);
}

}  // namespace ascsim
