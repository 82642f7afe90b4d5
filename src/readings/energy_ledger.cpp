#include "readings/energy_ledger.hpp"

#include "engine/matter/links.hpp"
#include "model/force_field.hpp"
#include "model/matter/matter.hpp"

namespace balls {

void EnergyLedger::note(std::uint64_t edits, double energy) {
  heat_ = totals_.try_emplace(edits, energy + heat_).first->second - energy;
}

EnergyShares EnergyLedger::sharesOf(const FrameState& frame, const Measurements& now, bool isClosed) const {
  // The engine has one sum for all forces but gravity. If gravitation is alone in that, it is gravitational.
  const Settings& world = frame.settings();
  const bool isAllGravity = world.gravitation != 0 && world.coulomb == 0 && frame.links().empty() &&
                            frame.forceFields().empty() && frame.matter().pairs.empty();
  const double gravitational = isAllGravity ? now.potentialEnergy : now.heightEnergy;
  EnergyShares shares{{{"Kinetic", now.kineticEnergy - now.rotationalEnergy},
                       {"Spin", now.rotationalEnergy},
                       {"Gravitational", gravitational},
                       {"Stored", now.potentialEnergy - gravitational},
                       {"Lost as heat", isClosed ? std::max(heat_, 0.0) : NAN},
                       {"Total", now.energy() + (isClosed ? std::max(heat_, 0.0) : 0)}}};
  // Below this a share is only the error of the steps.
  const double noise = 2e-4 * (now.kineticEnergy + std::abs(now.potentialEnergy) + std::abs(heat_));
  for (EnergyShare& share : shares) {
    if (std::abs(share.joules) < noise) share.joules = 0;
  }
  return shares;
}

}  // namespace balls
