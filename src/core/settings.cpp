#include "core/settings.hpp"

#include <array>

#include "core/parse.hpp"

namespace balls {

std::span<const SettingSpec> settingTable() {
  using Text = std::string_view;
  static constexpr std::array table{
      SettingSpec{"size", "WxH", "The world's width and height, in m",
                  [](Settings& s, Text text) { s.size = parseSize(text, 1e-9, 1e9); }},
      SettingSpec{
          "boundary", "KIND", "walls, periodic, periodic-x or periodic-y",
          [](Settings& s, Text text) {
            s.boundary = parseChoice<Boundary>(text, {"walls", "periodic", "periodic-x", "periodic-y"});
          }},
      SettingSpec{"gravity", "G", "Downward acceleration, in m/s^2",
                  [](Settings& s, Text text) { s.gravity = parseNumber(text, -1e9, 1e9); }},
      SettingSpec{"restitution", "E", "Speed of parting over speed of approach, 0 to 1",
                  [](Settings& s, Text text) { s.restitution = parseNumber(text, 0, 1); }},
      SettingSpec{"friction", "MU", "Coulomb friction coefficient, 0 to 10",
                  [](Settings& s, Text text) { s.friction = parseNumber(text, 0, 10); }},
      SettingSpec{"rolling-resistance", "MU", "Resisting torque over normal force times radius, 0 to 10",
                  [](Settings& s, Text text) { s.rollingResistance = parseNumber(text, 0, 10); }},
      SettingSpec{"dt", "H", "A fixed step in s, or auto (the default)",
                  [](Settings& s, Text text) { s.dt = text == "auto" ? 0 : parseNumber(text, 1e-15, 1e6); }},
      SettingSpec{"seed", "S", "The same seed gives the same run on the same device",
                  [](Settings& s, Text text) { s.seed = parseCount(text, UINT64_MAX); }},
      SettingSpec{"partition", "KIND", "auto, pairs or grid",
                  [](Settings& s, Text text) {
                    s.partition = parseChoice<Partition>(text, {"auto", "pairs", "grid"});
                  }},
  };
  return table;
}

}  // namespace balls
