// Calls a function in the device's process. An argument's type says how it travels.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "sim/client/connection.h"
#include "sim/include/vendor/acl/acl_base.h"

namespace ascsim {

/// The caller's memory that the function reads.
struct SentBytes {
    const void* begin;
    std::size_t size;
};
/// The caller's memory that the function fills, if it returns 0.
struct FilledBytes {
    void* begin;
    std::size_t size;
};

template <class Element>
SentBytes array_of(const Element* elements, std::uint64_t count) {
    return {elements, count * sizeof(Element)};  // NOLINT(bugprone-sizeof-expression): elements may be handles
}

class ForwardedCall {
public:
    explicit ForwardedCall(const char* function) : call_{function} {}

    void add(SentBytes bytes) {
        if (bytes.begin == nullptr) return add(0);
        call_.arguments.push_back({Kind::Buffer, 0, {static_cast<const char*>(bytes.begin), bytes.size}});
    }
    void add(FilledBytes bytes) {
        if (bytes.begin == nullptr) return add(0);
        call_.arguments.push_back({Kind::ReturnedBuffer, bytes.size});
        results_.push_back(bytes.begin);
    }
    void add(const char* text) { add(SentBytes{text, text == nullptr ? 0 : std::strlen(text) + 1}); }
    /// A pointer to a number or to a pointer is a place for a result. Any other is a handle, or points to the device.
    template <class Value>
    void add(Value value) {
        if constexpr (!std::is_pointer_v<Value>) {
            call_.arguments.push_back({Kind::Word, static_cast<std::uint64_t>(value)});
        } else if constexpr (std::is_scalar_v<std::remove_pointer_t<Value>>) {
            add(FilledBytes{value, sizeof(std::remove_pointer_t<Value>)});  // NOLINT(bugprone-sizeof-expression)
        } else {
            add(reinterpret_cast<std::uintptr_t>(value));
        }
    }

    /// A call that a fault cuts short gives an error code, or else nothing. For std::string, the function returns text.
    template <class Result>
    Result send() {
        call_.returns_text = std::is_same_v<Result, std::string>;
        DeviceAnswer answer = Connection::get().exchange(std::move(call_));
        if (answer.completed && (!std::is_same_v<Result, aclError> || static_cast<aclError>(answer.word) == 0)) {
            for (std::size_t i = 0; i < results_.size(); ++i)
                answer.buffers[i].copy(static_cast<char*>(results_[i]), answer.buffers[i].size());
        }
        if constexpr (std::is_same_v<Result, std::string>) {
            return answer.completed ? std::move(answer.buffers.back()) : "";
        } else if constexpr (std::is_same_v<Result, aclError>) {
            return answer.completed ? static_cast<aclError>(answer.word) : ACL_ERROR_RT_AICORE_EXCEPTION;
        } else if constexpr (std::is_pointer_v<Result>) {
            return reinterpret_cast<Result>(answer.word);
        } else {
            return static_cast<Result>(answer.word);
        }
    }

private:
    using Kind = DeviceArgument::Kind;

    DeviceCall call_;
    std::vector<void*> results_;
};

template <class Result = aclError, class... Arguments>
Result forward(const char* function, Arguments... arguments) {
    ForwardedCall call(function);
    (call.add(arguments), ...);
    return call.send<Result>();
}

}  // namespace ascsim
