// What a library's caller and the process that simulates its device say to each other. Both are of one build of ascsim.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/archive.h"

namespace ascsim {

// The open files that `ascsim device` starts with.
/// A socket for calls and their answers.
constexpr int kDeviceChannel = 3;
/// A socket. A byte on it, or its end, interrupts the launch that is running.
constexpr int kDeviceLifeline = 4;
/// A sparse file. The offset of a byte of device memory is its address in GM.
constexpr int kDeviceMemoryFile = 5;

/// Writes the reports so far, and gives the status of what has not been taken. With a folder as its argument, it also
/// puts the result there, and so takes it.
constexpr const char* kFinishCall = "finish";

/// A number, a handle or a device pointer is passed as `word`. The function gets a buffer by its address.
struct DeviceArgument {
    enum class Kind : std::uint8_t { Word, Buffer, ReturnedBuffer };
    Kind kind = Kind::Word;
    /// The size of a buffer, if `bytes` has less.
    std::uint64_t word = 0;
    std::string bytes;
};

struct DeviceCall {
    /// The linker's name of a function that ascsim exports.
    std::string function;
    std::vector<DeviceArgument> arguments;
    bool returns_text = false;
};

struct DeviceAnswer {
    std::uint64_t word = 0;
    /// The returned buffers in order, and then any text.
    std::vector<std::string> buffers;
    /// False if a fault has cut the call short.
    bool completed = false;
    /// The first error that the call has caused, or empty.
    std::string error;
    /// Where GM lies among the host's addresses. Both are zero if it has not moved.
    std::uint64_t memory_begin = 0;
    std::uint64_t memory_size = 0;
};

/// How the caller must send a parameter of a kernel or an operator.
struct ParameterForm {
    enum class Kind : std::uint32_t { Value, Pointer, Text };
    Kind kind = Kind::Value;
    std::uint32_t size = 0;
};

inline void archive_members(Archive& archive, DeviceArgument& one) { archive(one.kind, one.word, one.bytes); }
inline void archive_members(Archive& archive, DeviceCall& one) {
    archive(one.function, one.arguments, one.returns_text);
}
inline void archive_members(Archive& archive, DeviceAnswer& one) {
    archive(one.word, one.buffers, one.completed, one.error, one.memory_begin, one.memory_size);
}

/// Repeats `step(done)`, which is a send or a recv, until it has moved so many bytes. False if the other side has gone.
template <class Step>
bool move_all(std::size_t size, const Step& step) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t moved = step(done);
        if (moved == 0 || (moved < 0 && errno != EINTR)) return false;
        if (moved > 0) done += static_cast<std::size_t>(moved);
    }
    return true;
}

template <class Message>
bool send_message(int socket, Message& message) {
    const auto send_bytes = [&](const void* bytes, std::size_t size) {
        return move_all(size, [&](std::size_t done) {
            return send(socket, static_cast<const char*>(bytes) + done, size - done, MSG_NOSIGNAL);
        });
    };
    Archive archive;
    archive(message);
    const std::size_t size = archive.written().size();
    return send_bytes(&size, sizeof size) && send_bytes(archive.written().data(), size);
}

template <class Message>
std::optional<Message> receive_message(int socket) {
    const auto receive_bytes = [&](void* bytes, std::size_t size) {
        return move_all(
            size, [&](std::size_t done) { return recv(socket, static_cast<char*>(bytes) + done, size - done, 0); });
    };
    std::size_t size = 0;
    if (!receive_bytes(&size, sizeof size)) return std::nullopt;
    std::string bytes(size, '\0');
    if (!receive_bytes(bytes.data(), size)) return std::nullopt;
    Message message;
    Archive{bytes}(message);
    return message;
}

}  // namespace ascsim
