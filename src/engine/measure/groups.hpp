#pragma once

#include "engine/system.hpp"

namespace balls {

/// The balls that go by one name.
struct NamedGroup {
  std::string name;
  std::vector<std::uint16_t> members;  ///< values of Ball::group
};

/// One for each name that a group or an emitter has.
std::vector<NamedGroup> namedGroups(const System& system);
/// The rest, under the names that GroupList gives them.
std::vector<NamedGroup> unnamedGroups(const System& system);

std::vector<GroupReading> readGroups(const System& system, std::span<const NamedGroup> groups);
inline std::vector<GroupReading> readGroups(const System& system) {
  return readGroups(system, namedGroups(system));
}

}  // namespace balls
