// A first-in, first-out queue that is quickest when it holds one item at most, as the sets of a flag nearly always do.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <utility>

namespace ascsim {

template <class T>
class Mailbox {
public:
    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    const T& front() const { return first_; }

    /// A place at the back, which holds whatever its last use left.
    T& push() { return size_++ == 0 ? first_ : push_behind(); }
    void pop() {
        if (--size_ > 0) move_up();
    }
    void clear() {
        size_ = 0;
        behind_.reset();
    }

    template <class Visitor>
    void for_each(Visitor&& visit) {
        if (size_ > 0) visit(first_);
        for (std::size_t each = 1; each < size_; ++each) visit((*behind_)[each - 1]);
    }

private:
    [[gnu::noinline]] T& push_behind() {
        if (!behind_) behind_ = std::make_unique<std::deque<T>>();
        return behind_->emplace_back();
    }
    [[gnu::noinline]] void move_up() {
        first_ = std::move(behind_->front());
        behind_->pop_front();
    }

    T first_{};
    std::size_t size_ = 0;
    std::unique_ptr<std::deque<T>> behind_;
};

}  // namespace ascsim
