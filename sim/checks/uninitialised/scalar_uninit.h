// Uninitialised data that the scalar unit loads, and undefined values that it makes. Having one is harmless, so when
// the launch ends, trials find whether a result depends on it. Those bytes are then marked as uninitialised, as if the
// marks had come through the kernel's variables.
#pragma once

#include <map>
#include <span>

#include "sim/checks/races/polling.h"
#include "sim/checks/trials/uninit_trial.h"
#include "sim/checks/uninitialised/uninit_trail.h"

namespace ascsim {

class ScalarUninit {
public:
    ScalarUninit(CheckContext& context, Trials& trials, UninitTrail& trail, Bounds& bounds)
        : context_(context),
          trials_(trials),
          trail_(trail),
          bounds_(bounds),
          written_(context.memory, trials.results()) {}

    /// Call it before the load.
    void loaded(SiteId site, const UninitOrigin* origin);
    void executing(const Instruction& instruction) {
        if (!loads_.empty()) written_.add(instruction);
    }
    void stored_in_gm(Range range) {
        if (!loads_.empty()) written_.add(range);
    }
    void launch_finished(LaunchOutcome outcome, const Polling& polling);

private:
    /// What another value of the uninitialised data does to the launch.
    struct Effect {
        bool stops = false;
        std::vector<Range> changed;

        bool any() const { return stops || !changed.empty(); }
    };

    /// In rising order.
    using Sites = std::span<const SiteId>;

    void try_other_values(Sites sites, std::span<const UninitTrial::Pattern> patterns);
    void blame_among(Sites sites, UninitTrial::Pattern pattern, const Effect& together);
    Effect effect_of(UninitTrial::Pattern pattern, Sites sites) const;
    void blame(SiteId site, const Effect& effect);

    CheckContext& context_;
    Trials& trials_;
    UninitTrail& trail_;
    Bounds& bounds_;
    std::map<SiteId, const UninitOrigin*> loads_;
    WrittenResults written_;
};

}  // namespace ascsim
