#pragma once

#include "io/toml_table.hpp"

namespace balls {

/// A scene's [[materials]], [rays] and [[sources]].
Optics readOptics(TomlTable& root, glm::dvec2 worldSize);

inline const std::vector<std::string_view> particleNames{"light", "neutron"};
inline const std::vector<std::string_view> polarisationNames{"s", "p", "mixed"};
inline const std::vector<std::string_view> profileNames{"even", "disc", "cosine"};

}  // namespace balls
