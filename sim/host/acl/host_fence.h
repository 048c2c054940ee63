// Keeps host code out of pages that it must not touch: an access to them crashes until the fence is lifted.
#pragma once

#include <sys/mman.h>

#include <vector>

#include "models/storage/storage.h"

namespace ascsim {

class HostFence {
public:
    explicit HostFence(const Storage& storage) : storage_(storage) {}

    /// The range starts on a page. A host that refuses only leaves it open.
    void close(Range pages) {
        if (!pages.empty() && protect(pages, PROT_NONE)) closed_.push_back(pages);
    }
    void lift() {
        for (const Range pages : closed_) protect(pages, PROT_READ | PROT_WRITE);
        closed_.clear();
    }

private:
    bool protect(Range pages, int access) const {
        return mprotect(storage_.at(pages.begin), static_cast<std::size_t>(pages.size().value), access) == 0;
    }

    const Storage& storage_;
    std::vector<Range> closed_;
};

}  // namespace ascsim
