// A library's questions about the chip, which the device's process answers.
#include <dlfcn.h>

#include "sim/client/forward.h"
#include "sim/include/vendor/tiling/platform/platform_ascendc.h"

namespace ascsim {
namespace {

/// Calls the method of the same name, on a copy of the object.
template <class Result, class Method, class... Arguments>
Result forward_method(Method method, const platform_ascendc::PlatformAscendC* object, Arguments... arguments) {
    // A pointer to a method that is not virtual starts with the function's address.
    void* address = nullptr;
    std::memcpy(&address, &method, sizeof address);
    Dl_info found{};
    dladdr(address, &found);
    return static_cast<Result>(forward<uint32_t>(found.dli_sname, array_of(object, 1), arguments...));
}

}  // namespace
}  // namespace ascsim

namespace platform_ascendc {

using ascsim::array_of;
using ascsim::forward_method;

uint32_t PlatformAscendC::GetCoreNum() const { return forward_method<uint32_t>(&PlatformAscendC::GetCoreNum, this); }
uint32_t PlatformAscendC::GetCoreNumAic() const {
    return forward_method<uint32_t>(&PlatformAscendC::GetCoreNumAic, this);
}
uint32_t PlatformAscendC::GetVecRegLen() const {
    return forward_method<uint32_t>(&PlatformAscendC::GetVecRegLen, this);
}
SocVersion PlatformAscendC::GetSocVersion() const {
    return forward_method<SocVersion>(&PlatformAscendC::GetSocVersion, this);
}
NpuArch PlatformAscendC::GetCurNpuArch() const {
    return forward_method<NpuArch>(&PlatformAscendC::GetCurNpuArch, this);
}
uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t slices, uint32_t cubeCores, uint32_t vectorCores) const {
    return forward_method<uint32_t>(&PlatformAscendC::CalcTschBlockDim, this, slices, cubeCores, vectorCores);
}
void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
    forward_method<void>(&PlatformAscendC::GetCoreMemSize, this, array_of(&memory, 1), &bytes);
}
void PlatformAscendC::GetCoreMemBw(const CoreMemType& memory, uint64_t& bytesPerCycle) const {
    forward_method<void>(&PlatformAscendC::GetCoreMemBw, this, array_of(&memory, 1), &bytesPerCycle);
}
uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
    return forward_method<uint32_t>(&PlatformAscendC::GetLibApiWorkSpaceSize, this);
}
uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const {
    return forward_method<uint32_t>(&PlatformAscendC::GetResGroupBarrierWorkSpaceSize, this);
}
uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
    return forward_method<uint32_t>(&PlatformAscendC::GetResCubeGroupWorkSpaceSize, this);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char*) {
    static PlatformAscendC instance(nullptr);
    return &instance;
}

}  // namespace platform_ascendc
