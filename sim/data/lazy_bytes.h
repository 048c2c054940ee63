// Bytes that are made when they are first needed. All copies share them, on any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace ascsim {

class LazyBytes {
public:
    LazyBytes(std::int64_t size, std::function<void(std::byte*)> fill) : shared_(new Shared{size, std::move(fill)}) {}

    const std::byte* get() const {
        const std::lock_guard lock(shared_->mutex);
        if (shared_->bytes.empty()) {
            std::vector<std::byte> bytes(static_cast<std::size_t>(shared_->size));
            shared_->fill(bytes.data());
            shared_->bytes = std::move(bytes);
        }
        return shared_->bytes.data();
    }

private:
    struct Shared {
        std::int64_t size;
        std::function<void(std::byte*)> fill;
        std::vector<std::byte> bytes;
        std::mutex mutex;
    };

    std::shared_ptr<Shared> shared_;
};

}  // namespace ascsim
