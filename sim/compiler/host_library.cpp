// Builds and loads plain host code.
#include "sim/compiler/host_library.h"

#include "sim/compiler/builder.h"
#include "sim/compiler/image.h"

namespace ascsim {

struct HostLibrary::Parts {
    Image& image;
    LoadedKernel copy;
};

HostLibrary::HostLibrary(const BuildOptions& build)
    : parts_(new Parts{CoreImages(build_libraries({BuildTarget::HostLibrary, build})).primary()}) {}

HostLibrary::~HostLibrary() = default;

void HostLibrary::load() {
    if (parts_->copy.base != 0) return;
    parts_->copy = parts_->image.load_copy();
    for (const auto constructor : parts_->copy.constructors) constructor();
}

void* HostLibrary::symbol(std::string_view name) const {
    const ImageSymbol* symbol = parts_->image.symbol(name);
    return symbol == nullptr ? nullptr : address_in<void>(parts_->copy, symbol->offset);
}

}  // namespace ascsim
