// The caller's link to its `ascsim device` process, which the first call starts. Threads take turns.
#pragma once

#include <sys/types.h>

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "sim/client/protocol.h"

namespace ascsim {

/// A library from `ascsim build --shared` that the caller has loaded.
struct CallersLibrary {
    /// Among those that this process has ever loaded.
    std::uint64_t number = 0;
    std::string_view contents;
    bool sent = false;
};

/// Device memory that the caller has mapped at the same address.
struct MappedBlock {
    std::string name;
    std::size_t size = 0;
};

class Connection {
public:
    /// It is never destroyed, since destructors of the caller's may still make calls.
    static Connection& get();

    /// For several calls that no other thread may come between, and for the members below.
    std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(*mutex_); }
    DeviceAnswer exchange(DeviceCall call);

    bool is_device_pointer(const void* pointer) const {
        return reinterpret_cast<std::uintptr_t>(pointer) - memory_begin_ < memory_size_;
    }
    /// Maps a block that the device has just placed. False if the host refuses.
    bool map(void* pointer, MappedBlock block);
    /// False if no mapped block starts there.
    bool unmap(void* pointer);

    /// By where each is loaded.
    std::map<const void*, CallersLibrary> libraries;
    /// Whether there has been an error that no synchronising call has returned.
    bool has_failed = false;
    /// For aclGetRecentErrMsg.
    std::string last_error;

private:
    Connection();
    bool start();
    void hand_over_inherited_blocks();
    DeviceAnswer send_and_receive(DeviceCall& call);
    void close_files();
    void leave_to_parent();
    /// Gives the exit code that the device's errors ask for.
    int finish();
    off_t offset_of(const void* pointer) const {
        return static_cast<off_t>(reinterpret_cast<std::uintptr_t>(pointer) - memory_begin_);
    }

    std::recursive_mutex* mutex_ = new std::recursive_mutex;
    pid_t process_ = 0;
    /// The process could not start, or has ended, and its memory is gone.
    bool lost_ = false;
    int channel_ = -1;
    int lifeline_ = -1;
    int memory_file_ = -1;
    std::uintptr_t memory_begin_ = 0;
    std::uintptr_t memory_size_ = 0;
    std::map<void*, MappedBlock> mapped_;
};

}  // namespace ascsim
