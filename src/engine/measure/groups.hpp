#pragma once

#include "engine/frame_state.hpp"
#include "model/measurements.hpp"

namespace balls {

/// The balls that go by one name.
struct NamedGroup {
  std::string name;
  std::vector<std::uint16_t> members;  ///< values of Ball::group
};

/// One for each name that a group or an emitter has.
std::vector<NamedGroup> namedGroups(const FrameState& frame);
/// The rest, under the names that GroupList gives them.
std::vector<NamedGroup> unnamedGroups(const FrameState& frame);

std::vector<GroupReading> readGroups(const FrameState& frame, std::span<const NamedGroup> groups);
inline std::vector<GroupReading> readGroups(const FrameState& frame) {
  return readGroups(frame, namedGroups(frame));
}

}  // namespace balls
