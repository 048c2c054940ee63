// The process that does the Python package's work. Each request is a line of JSON on standard input, and gets a line of
// JSON in reply. Tensors pass through files in a private folder, and every launch runs in a forked copy.
#pragma once

namespace ascsim {

/// Replies go to the open file `replies`. It returns when standard input ends, and the process ends at once when the
/// other end of the pipe `lifeline` is closed, even during a launch.
void serve_python(int replies, int lifeline);

}  // namespace ascsim
