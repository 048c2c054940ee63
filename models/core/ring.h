// A first-in, first-out queue that grows when it must and otherwise never allocates.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace ascsim {

template <class T>
class Ring {
public:
    bool empty() const { return head_ == tail_; }
    std::size_t size() const { return tail_ - head_; }
    T& front() { return slots_[position_of(head_)]; }
    const T& front() const { return (*this)[0]; }
    const T& operator[](std::size_t position) const { return slots_[position_of(head_ + position)]; }

    void push(const T& item) {
        if (size() == capacity_) [[unlikely]]
            grow();
        slots_[position_of(tail_++)] = item;
    }
    void pop() { ++head_; }
    void clear() { head_ = tail_; }

private:
    std::size_t position_of(std::size_t count) const { return count & (capacity_ - 1); }

    [[gnu::noinline]] void grow() {
        std::vector<T> larger(std::max<std::size_t>(slots_.size() * 2, 2));
        for (std::size_t position = 0; position < size(); ++position) larger[position] = (*this)[position];
        tail_ = size();
        head_ = 0;
        capacity_ = larger.size();
        slots_ = std::move(larger);
    }

    std::vector<T> slots_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
    /// A power of two.
    std::size_t capacity_ = 0;
};

}  // namespace ascsim
