// The manual's rules for mutexes, which sim/runtime/queues/mutexes.cpp checks.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kMutexId{.calls = "Mutex::Lock Mutex::Unlock ReleaseMutexID",
                                   .text = "id",
                                   .allowed = {0, 31},
                                   .effect = Effect::Skipped,
                                   .only_on = {Family::Ascend950}};
inline constexpr CallRule kMutexReserved{.calls = "Mutex::Lock",
                                         .text = "id",
                                         .allowed = {0, 27},
                                         .effect = Effect::Harmless,
                                         .only_on = {Family::Ascend950},
                                         .hint = "the ids 28 to 31 are reserved for the vendor's own libraries"};
inline constexpr CallRule kMutexPipe{.calls = "Mutex::Lock Mutex::Unlock",
                                     .text = "the pipe must not be PIPE_ALL",
                                     .effect = Effect::Stops,
                                     .only_on = {Family::Ascend950}};
inline constexpr CallRule kMutexNested{.calls = "Mutex::Lock",
                                       .text = "a pipe must unlock a mutex before it locks it again",
                                       .only_on = {Family::Ascend950},
                                       .hint = "Lock and Unlock of one id must alternate"};
inline constexpr CallRule kMutexHeld{
    .calls = "Mutex::Lock",
    .text = "the pipe that holds the mutex should Unlock it earlier in program order",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint = "this pipe waits for that Unlock, and the manual does not promise that; do not nest two sections"};
inline constexpr CallRule kMutexOwner{.calls = "Mutex::Unlock",
                                      .text = "a Lock of the same id and pipe must come first",
                                      .only_on = {Family::Ascend950},
                                      .hint = "Lock and Unlock of one id must alternate, and must name the same pipe"};
inline constexpr CallRule kMutexOfQueue{.calls = "Mutex::Lock",
                                        .text = "id must not be one that a queue's buffer uses",
                                        .effect = Effect::Harmless,
                                        .only_on = {Family::Ascend950},
                                        .hint = "in a kernel that uses TQue, get ids from AllocMutexID"};
inline constexpr CallRule kMutexesLeft{.calls = "AllocMutexID",
                                       .text = "the lowest free id",
                                       .allowed = {0, 27},
                                       .effect = Effect::Stops,
                                       .only_on = {Family::Ascend950},
                                       .hint = "each buffer of a TQue also uses an id; call ReleaseMutexID after use"};
inline constexpr CallRule kMutexUnlocked{.calls = "Mutex::Lock",
                                         .text = "each mutex must be unlocked before the kernel ends",
                                         .effect = Effect::Harmless,
                                         .kind = FaultKind::StateLeftOn,
                                         .only_on = {Family::Ascend950},
                                         .hint = "if the next kernel locks this mutex, it may wait forever"};

}  // namespace ascsim::rules
