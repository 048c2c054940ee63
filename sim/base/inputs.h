// The files that a result depends on. Whatever reads one notes it, so that no command replaces what it has read, and
// a sweep can tell when its points no longer share their inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

/// What matters about a path.
enum class Aspect : std::uint8_t {
    Contents,
    /// Only whether a file or a folder is there, as at a place where a header was looked for.
    Presence,
    /// The names of the sources and build files under a folder.
    Sources,
};

struct Input {
    std::string path;
    Aspect aspect = Aspect::Contents;
    /// From just before it was read.
    std::string stamp;
};

/// 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// Quick to take, and differs after any change, even one that keeps the size and the date. It may also differ after
/// none, as for a copy. Empty if nothing is there.
std::string stamp_of(const std::filesystem::path& path, Aspect aspect = Aspect::Contents);
/// Differs only after a change, and is the same on every machine. Empty if nothing can be read there.
std::string digest_of(const std::filesystem::path& path, Aspect aspect = Aspect::Contents);
/// Tells this build of ascsim from any other.
const std::string& program_digest();

/// These do nothing while there is no InputLog.
void note_input(const std::filesystem::path& path, Aspect aspect = Aspect::Contents);
void note_input(const Input& input);
/// Whether this file's contents were noted under any name, links included.
bool is_input(const std::filesystem::path& file);

/// While it is the newest one, it collects what this process notes, and what the processes that it forks do.
class InputLog {
public:
    /// Contents are all that is_input() needs, and take far less room over many runs.
    explicit InputLog(bool contents_only = false);
    ~InputLog();
    InputLog(const InputLog&) = delete;
    InputLog& operator=(const InputLog&) = delete;

    void add(const Input& input);
    std::vector<Input> all() const;

private:
    struct Shared;
    Shared* shared_;
    InputLog* outer_;
    bool contents_only_;
    std::set<std::string> added_;
};

/// Runs it under a log of its own.
std::vector<Input> inputs_read_by(const std::function<void()>& work);

}  // namespace ascsim
