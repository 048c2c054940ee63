// Junk that the scalar unit loads. Loading it is harmless, so when the launch ends, trials find whether a result
// depends on it. Those bytes are then marked as junk, as if the marks had come through the kernel's variables.
#pragma once

#include <map>

#include "sim/checks/junk_trail.h"
#include "sim/checks/polling.h"
#include "sim/checks/trials/junk_trial.h"

namespace ascsim {

class ScalarJunk {
public:
    ScalarJunk(CheckContext& context, Trials& trials, JunkTrail& trail, Bounds& bounds)
        : context_(context),
          trials_(trials),
          trail_(trail),
          bounds_(bounds),
          written_(context.memory, trials.results()) {}

    /// Call it before the load.
    void loaded(SiteId site, const JunkOrigin* origin);
    void executing(const Instruction& instruction) {
        if (!loads_.empty()) written_.add(instruction);
    }
    void stored_in_gm(Range range) {
        if (!loads_.empty()) written_.add(range);
    }
    void launch_finished(LaunchOutcome outcome, const Polling& polling);

private:
    /// What another value of the junk does to the launch.
    struct Effect {
        bool stops = false;
        std::vector<Range> changed;

        bool any() const { return stops || !changed.empty(); }
    };

    void try_other_values();
    /// Of one load, or of all for SiteId::None.
    Effect effect_of(JunkTrial::Pattern pattern, SiteId site) const;
    void blame(SiteId site, const Effect& effect);

    CheckContext& context_;
    Trials& trials_;
    JunkTrail& trail_;
    Bounds& bounds_;
    std::map<SiteId, const JunkOrigin*> loads_;
    std::vector<SiteId> polls_;
    WrittenResults written_;
};

}  // namespace ascsim
