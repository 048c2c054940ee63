// Builds and loads plain host code.
#include "sim/compiler/host_library.h"

#include "sim/compiler/builder.h"
#include "sim/compiler/loader/image.h"

namespace ascsim {

struct HostLibrary::Parts {
    Image& image;
    LoadedKernel copy;
};

HostLibrary::HostLibrary(const BuildOptions& build)
    : parts_(new Parts{CoreImages(build_libraries({BuildTarget::HostLibrary, build})).primary()}) {
    parts_->image.trap_undefined_symbols();
}

HostLibrary::~HostLibrary() = default;

void HostLibrary::load() {
    if (parts_->copy.base != 0) return;
    parts_->copy = parts_->image.load_copy();
    for (const auto constructor : parts_->copy.constructors) constructor();
}

const std::string* HostLibrary::undefined_symbol_at(std::uintptr_t address) const {
    return parts_->image.undefined_symbol_at(address);
}

}  // namespace ascsim
