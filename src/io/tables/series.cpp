#include "io/tables/series.hpp"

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

std::string csvHeading(std::string_view name, std::string_view unit) {
  std::string cell = name.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : name) cell.append(letter == '"' ? 2 : 1, letter);
  cell += unit.empty() ? "\"" : fmt::format(" ({})\"", unit);
  return cell.find_first_of("\",;\n\r", 1) == cell.size() - 1 ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace balls
