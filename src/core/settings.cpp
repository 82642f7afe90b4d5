#include "core/settings.hpp"

#include <array>
#include <cmath>

#include "core/parse.hpp"

namespace balls {

namespace {

using Text = std::string_view;

const std::vector<Text> boundaryNames{"walls", "periodic", "periodic-x", "periodic-y"};
const std::vector<Text> partitionNames{"auto", "pairs", "grid"};

template <auto member>
std::string numberText(const Settings& settings) {
  return fmt::format("{}", settings.*member);
}

}  // namespace

glm::dvec2 Settings::shortestWay(glm::dvec2 offset) const {
  for (int axis = 0; axis < 2; ++axis) {
    if (isPeriodic(axis)) offset[axis] = std::remainder(offset[axis], size[axis]);
  }
  return offset;
}

std::span<const SettingSpec> settingTable() {
  static constexpr std::array table{
      SettingSpec{"size", "WxH", "The world's width and height, in m",
                  [](Settings& s, Text text) { s.size = parseSize(text, 1e-9, 1e9); },
                  [](const Settings& s) { return fmt::format("{}x{}", s.size.x, s.size.y); }},
      SettingSpec{"boundary", "KIND", "walls, periodic, periodic-x or periodic-y",
                  [](Settings& s, Text text) { s.boundary = parseChoice<Boundary>(text, boundaryNames); },
                  [](const Settings& s) {
                    return std::string(boundaryNames.at(static_cast<std::size_t>(s.boundary)));
                  }},
      SettingSpec{"gravity", "G", "Downward acceleration, in m/s^2",
                  [](Settings& s, Text text) { s.gravity = parseNumber(text, -1e9, 1e9); },
                  numberText<&Settings::gravity>},
      SettingSpec{"restitution", "E", "Speed of parting over speed of approach, 0 to 1",
                  [](Settings& s, Text text) { s.restitution = parseNumber(text, 0, 1); },
                  numberText<&Settings::restitution>},
      SettingSpec{"friction", "MU", "Coulomb friction coefficient, 0 to 10",
                  [](Settings& s, Text text) { s.friction = parseNumber(text, 0, 10); },
                  numberText<&Settings::friction>},
      SettingSpec{"rolling-resistance", "MU", "Resisting torque over normal force times radius, 0 to 10",
                  [](Settings& s, Text text) { s.rollingResistance = parseNumber(text, 0, 10); },
                  numberText<&Settings::rollingResistance>},
      SettingSpec{"dt", "H", "A fixed step in s, or auto (the default)",
                  [](Settings& s, Text text) { s.dt = text == "auto" ? 0 : parseNumber(text, 1e-15, 1e6); },
                  [](const Settings& s) { return s.dt > 0 ? numberText<&Settings::dt>(s) : "auto"; }},
      SettingSpec{"seed", "S", "The same seed gives the same run on the same device",
                  [](Settings& s, Text text) { s.seed = parseCount(text, UINT64_MAX); },
                  numberText<&Settings::seed>},
      SettingSpec{"partition", "KIND", "auto, pairs or grid",
                  [](Settings& s, Text text) { s.partition = parseChoice<Partition>(text, partitionNames); },
                  [](const Settings& s) {
                    return std::string(partitionNames.at(static_cast<std::size_t>(s.partition)));
                  }},
  };
  return table;
}

}  // namespace balls
