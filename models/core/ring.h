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
    T& front() { return slots_[head_ & mask_]; }
    const T& front() const { return (*this)[0]; }
    const T& operator[](std::size_t position) const { return slots_[(head_ + position) & mask_]; }

    void push(const T& item) {
        if (size() == slots_.size()) grow();
        slots_[tail_++ & mask_] = item;
    }
    void pop() { ++head_; }
    void clear() { head_ = tail_; }

private:
    void grow() {
        std::vector<T> larger(std::max<std::size_t>(slots_.size() * 2, 2));
        for (std::size_t position = 0; position < size(); ++position) larger[position] = (*this)[position];
        tail_ = size();
        head_ = 0;
        mask_ = larger.size() - 1;
        slots_ = std::move(larger);
    }

    std::vector<T> slots_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
    std::size_t mask_ = 0;
};

}  // namespace ascsim
