// A kernel that stores one number, in a scratch folder, for tests of the files around a run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/end_to_end/examples.h"

namespace ascsim::test {

inline std::string int32_bytes(std::int32_t value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

/// y is x + add + STEP, which is 1 + 2 + 4 as it stands.
struct SmallProject : Scratch {
    SmallProject() {
        write("step.h", "#define STEP 4\n");
        write("k.cpp", "#include \"step.h\"\n__global__ void k(int* x, int* y, int add) { *y = *x + add + STEP; }\n");
        write("run.yaml",
              "kernel: k.cpp\nargs: {add: 2}\ntensors:\n  x: {dtype: int32, shape: [1], init: 1}\n"
              "  y: {dtype: int32, shape: [1], output: true, save: y.bin}\n");
    }

    std::vector<std::string> command(const std::string& name, std::vector<std::string> words) const {
        words.insert(words.begin(), {ascsim_program(), name, "run.yaml", "-o", "out"});
        return words;
    }
    Finished ascsim(const std::string& name, const std::vector<std::string>& words = {},
                    const std::vector<std::string>& environment = {}) const {
        return run_command(command(name, words), path(), environment);
    }
    bool has(const std::string& name) const { return exists(*this / name); }

    /// ref.py, which reads a module and a data file. It waits at add = 3 for as long as the file `hold` exists.
    void write_script() const {
        write("constants.py", "STEP = 4\n");
        write("offset.txt", "0");
        write("ref.py",
              "import os, time\nimport constants\n"
              "def reference(x, add):\n"
              "    offset = int(open('offset.txt').read())\n"
              "    while add == 3 and os.path.exists('hold'):\n"
              "        open('waiting', 'w').close()\n"
              "        time.sleep(0.01)\n"
              "    return {'y': x + add + constants.STEP + offset}\n");
        write("run.yaml", read("run.yaml") + "reference: ref.py\n");
    }

    /// The same size and the same date as before.
    void edit_quietly(const std::string& name, const std::string& text) const {
        const auto date = last_write_time(*this / name);
        write(name, text);
        last_write_time(*this / name, date);
    }
};

}  // namespace ascsim::test
