// Work that streams capture instead of doing it, to be replayed by aclmdlRIExecuteAsync.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ascsim {

/// It runs on streams and events of its own, so the program may destroy those that it captured.
struct Graph {
    struct Task {
        std::string call;
        std::function<int()> replay;
    };

    /// The stream on which the capture began.
    const void* origin = nullptr;
    bool capturing = true;
    /// The graph's own stream or event for each of the program's that takes part.
    std::map<const void*, void*> streams;
    std::map<const void*, void*> events;
    std::vector<Task> tasks;
};

class ProgramHost;

/// If the stream is being captured, keeps `replay` and gives true. It gets the graph's stream in place of this one.
bool capture(ProgramHost& host, const void* stream, std::string call, std::function<int(void* stream)> replay);

/// The same for a call on an event. A stream that waits for a captured event joins the capture.
bool capture_event(ProgramHost& host, const void* stream, const void* event, std::string call,
                   std::function<int(void* stream, void* event)> replay);

/// Refuses a call that would make the host wait for a stream that is being captured.
int check_not_captured(ProgramHost& host, const std::string& call, const void* stream);

}  // namespace ascsim
