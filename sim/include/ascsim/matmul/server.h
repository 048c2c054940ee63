// The part of a Matmul object that is on the core with the cube. It carries requests out, with the policy's modules.
#pragma once

#include "ascsim/matmul/traits.h"

namespace ascsim_matmul {

/// `Fixed` is the object's Traits.
template <class Fixed, class OwnModules, bool has_modules = Fixed::kHasModules&& g_coreType != AscendC::AIV>
class Server {
public:
    ASCSIM_FN void carry_out(const Request& request, uint32_t clients, bool /*served*/) const {
        if constexpr (g_coreType != AscendC::AIV) Fixed::Schedule::run(request, Fixed::kOptions, clients);
    }
};

template <class Fixed, class OwnModules>
class Server<Fixed, OwnModules, true> {
public:
    ASCSIM_FN void carry_out(const Request& request, uint32_t clients, bool served) {
        // Without enableInit, the two vector cores share one object on the cube core.
        const uint8_t sub_block = clients == 2 ? 1 : 0;
        OwnModules& modules = modules_[Fixed::kConfig.enableInit ? sub_block : 0];
        if (request.task == Task::End) return modules.end();
        Options options = Fixed::kOptions;
        if (request.task != Task::Nothing) modules.begin(request, sub_block, options);
        Fixed::Schedule::run(request, options, clients);
        if (request.task == Task::All && served) modules.end();
    }

private:
    OwnModules modules_[2];
};

}  // namespace ascsim_matmul
