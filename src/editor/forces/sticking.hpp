// Balls that stay together once they have met, as a bullet does with the bob of a ballistic pendulum.
#pragma once

#include "session/session.hpp"

namespace balls {

bool ballsStick(const Scene& scene);
/// Adds the pair that makes them, or takes it away.
Revise withSticking(const Session& session, bool sticks);

}  // namespace balls
