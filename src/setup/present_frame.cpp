#include "setup/present_frame.hpp"

#include "engine/storage/columns.hpp"
#include "model/matter/group_list.hpp"

namespace balls {

BallFrame frameOf(const Simulation& simulation, double time) {
  const System& system = simulation.system();
  BallFrame frame{.balls = system.balls(),
                  .size = system.settings.size,
                  .boundary = system.settings.boundary,
                  .images = readImages(system.state),
                  .time = time,
                  .step = simulation.steps()};
  const GroupList groups(system.stepper.kinds.matter, system.emitters.list(), frame.balls);
  frame.groups = groups.names();
  for (Ball& ball : frame.balls) ball.group = groupIndex(groups.indexOf(ball.group));
  return frame;
}

}  // namespace balls
