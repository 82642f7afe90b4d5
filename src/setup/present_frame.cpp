#include "setup/present_frame.hpp"

#include "engine/emitters.hpp"
#include "engine/storage/columns.hpp"
#include "model/matter/group_list.hpp"

namespace balls {

BallFrame frameOf(const Simulation& simulation, double time) {
  BallFrame frame{.balls = simulation.balls(),
                  .size = simulation.settings().size,
                  .boundary = simulation.settings().boundary,
                  .images = readImages(simulation.store()),
                  .time = time,
                  .step = simulation.steps()};
  const GroupList groups(simulation.matter(), simulation.emitters().list(), frame.balls);
  frame.groups = groups.names();
  for (Ball& ball : frame.balls) ball.group = groupIndex(groups.indexOf(ball.group));
  return frame;
}

}  // namespace balls
