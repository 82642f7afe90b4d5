#include "io/series.hpp"

#include <utility>

namespace balls {

std::string sampleCsvHeader() {
  return "time,balls,kinetic_energy,potential_energy,momentum_x,momentum_y,temperature,pressure,"
         "pressure_left,pressure_right,pressure_floor,pressure_ceiling,collision_rate,collisions,wall_"
         "collisions\n";
}

std::string sampleCsvRow(const Sample& sample) {
  const Measurements& now = sample.now;
  const std::array values{now.kineticEnergy, now.potentialEnergy, now.momentum.x,
                          now.momentum.y,    now.temperature,     sample.pressure};
  return fmt::format("{:.12g},{},{:.9g},{:.9g},{:.9g},{},{}\n", sample.time, now.balls,
                     fmt::join(values, ","), fmt::join(sample.wallPressures, ","), sample.collisionRate,
                     now.collisions, now.wallCollisions);
}

void writeXyzFrame(AtomicFile& file, const Settings& settings, std::span<const Ball> balls, double time) {
  const auto periodic = [&](int axis) { return settings.isPeriodic(axis) ? 'T' : 'F'; };
  std::string text = fmt::format(
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1 "
      "Time={:#.12g} pbc=\"{} {} F\"\n",
      balls.size(), settings.size.x, settings.size.y, balls.empty() ? 1 : 2 * balls.front().radius, time,
      periodic(0), periodic(1));
  for (const Ball& ball : balls) {
    fmt::format_to(std::back_inserter(text), "X {} {} 0 {} {} 0 {} {} {}\n", ball.position.x, ball.position.y,
                   ball.velocity.x, ball.velocity.y, ball.radius, ball.mass, ball.id);
    if (text.size() > 1 << 20) file.write(std::exchange(text, {}));
  }
  file.write(text);
}

}  // namespace balls
