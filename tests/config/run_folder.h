// A scratch folder with an empty kernel in it, for loading run files.
#pragma once

#include <string>
#include <vector>

#include "sim/config/run_spec.h"
#include "tests/support/errors.h"
#include "tests/support/folders.h"

namespace ascsim::test {

class RunFolder : public Scratch {
public:
    RunFolder() { write("k.cpp", ""); }

    /// The text starts on line 2, after the `kernel` key.
    RunSpec load(const std::string& text, const std::vector<Override>& overrides = {}) const {
        return load_run_file(write("run.yaml", "kernel: k.cpp\n" + text), overrides);
    }

    Diagnostic refusal(const std::string& text, const std::vector<Override>& overrides = {}) const {
        return error_from([&] { load(text, overrides); });
    }
};

}  // namespace ascsim::test
