// The manual's rules for mutexes, which sim/runtime/queues/mutexes.cpp checks.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

inline constexpr CallRule kMutexId{.calls = "Mutex::Lock Mutex::Unlock ReleaseMutexID",
                                   .text = "id",
                                   .allowed = {0, 31},
                                   .effect = Effect::Skipped,
                                   .only_on = {Family::Ascend950}};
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
    .text = "the Unlock of the pipe that holds the mutex must come first in the code",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950},
    .hint = "without it this pipe can wait for ever; end each section with an Unlock on its own pipe"};
inline constexpr CallRule kMutexOwner{.calls = "Mutex::Unlock",
                                      .text = "a Lock of the same id and pipe must come first",
                                      .only_on = {Family::Ascend950},
                                      .hint = "Lock and Unlock of one id must alternate, and name one pipe"};
inline constexpr CallRule kMutexOfQueue{.calls = "Mutex::Lock",
                                        .text = "id must not be one that a queue's buffer uses",
                                        .effect = Effect::Harmless,
                                        .only_on = {Family::Ascend950},
                                        .hint = "beside a TQue, take ids from AllocMutexID"};
inline constexpr CallRule kMutexesLeft{.calls = "AllocMutexID",
                                       .text = "the lowest free id",
                                       .allowed = {0, 27},
                                       .effect = Effect::Stops,
                                       .only_on = {Family::Ascend950},
                                       .hint = "each buffer of a TQue takes one too; call ReleaseMutexID after use"};
inline constexpr CallRule kMutexUnlocked{.calls = "Mutex::Lock",
                                         .text = "each mutex must be unlocked before the kernel ends",
                                         .effect = Effect::Harmless,
                                         .kind = FaultKind::StateLeftOn,
                                         .only_on = {Family::Ascend950},
                                         .hint = "the next kernel's Lock of it may wait for ever"};

}  // namespace ascsim::rules
