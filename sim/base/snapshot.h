// A sleeping copy of this process, from which any number of further copies can go on, each to answer one question.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

namespace ascsim {

class Snapshot {
public:
    Snapshot() = default;
    ~Snapshot() { discard(); }
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    /// Returns nothing in this process. It returns again in a copy for each ask(), with the question. A copy prints
    /// nothing, and must end with answer() or give_up(). Throws Error if the system has no process to spare.
    std::optional<std::string> take();
    bool taken() const { return sleeper_ > 0; }
    void discard();

    /// Nothing if the copy gave up, crashed, or used more processor time than this.
    std::optional<std::string> ask(std::string_view question, double seconds) const;

    [[noreturn]] void answer(std::string_view reply) const;
    [[noreturn]] static void give_up();

private:
    std::string serve() const;

    pid_t sleeper_ = -1;
    int socket_ = -1;
};

}  // namespace ascsim
