#pragma once

#include <functional>

#include "io/toml_table.hpp"

namespace balls {

/// Gives the text of a file that a scene names.
using FileReader = std::function<std::string(const std::string& name)>;

/// One [[components]] table.
Component readComponent(TomlTable& table, const FileReader& readNamedFile);

struct NamedParameter {
  std::string_view key;
  std::optional<double> usual;
  double least;
  double most;
};

/// The first parameters of the neutron kernels in kernels/scattering, in order.
std::vector<NamedParameter> namedParameters(Scattering scattering);

inline const std::vector<std::string_view> scatteringNames{"solid",    "surface",     "thermal", "monitor",
                                                           "boundary", "supermirror", "chopper", "powder"};
inline const std::vector<std::string_view> fillNames{"flat", "solid", "interior"};
inline const std::vector<std::string_view> quantityNames{"x", "y", "speed", "angle", "time", "wavelength"};
/// In the order of the parameters of kernels/scattering/surface.cl.
inline const std::vector<std::string_view> surfaceOutcomes{"mirror", "diffuse", "absorb", "detect"};
/// From the parameter -1 of kernels/scattering/monitor.cl to 1.
inline const std::vector<std::string_view> sideNames{"back", "both", "front"};

}  // namespace balls
