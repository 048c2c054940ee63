// Keeps the points of a sweep on one version of their inputs.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/inputs.h"

namespace ascsim {

/// An input as a journal keeps it.
struct KnownInput {
    /// From the run file's folder, unless it is installed.
    std::string name;
    Aspect aspect = Aspect::Contents;
    std::string digest;

    /// A part of the system, of Python or of ascsim. Each machine has its own.
    bool installed() const { return name.starts_with('/'); }
};

class InputWatch {
public:
    explicit InputWatch(const std::filesystem::path& run_file);

    /// Takes what a run has noted. Throws if a file is not as earlier runs found it, or has changed since.
    void add(const std::vector<Input>& inputs);
    /// Throws if any input has changed by now.
    void check();

    /// Takes the inputs of an earlier sweep, unless one of them has changed. Returns the name of that one.
    std::optional<std::string> resume(const std::vector<KnownInput>& inputs);
    /// Those that no earlier call gave.
    std::vector<KnownInput> take_new() { return std::exchange(new_, {}); }

private:
    struct Version {
        std::string digest;
        /// Saving a file unchanged gives it a further stamp.
        std::set<std::string> stamps;
    };

    void add(const Input& input);
    std::string name_of(const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    std::map<std::pair<std::string, Aspect>, Version> versions_;
    std::vector<KnownInput> new_;
};

}  // namespace ascsim
