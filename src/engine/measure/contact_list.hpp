#pragma once

#include <cstdint>
#include <vector>

#include "engine/frame_state.hpp"

namespace balls {

/// The resting contacts of the balls that bore a force in the last step. Each vector has two numbers for
/// each, and they are in order of their ids.
struct ContactList {
  /// A ball, and then a later ball or a surface. The walls are -1 to -4, as left, right, floor and ceiling.
  /// The components follow, from -5 down.
  std::vector<std::int64_t> ids;
  std::vector<double> points;   ///< on the first's rim
  std::vector<double> normals;  ///< from there to its centre
  std::vector<double> forces;   ///< N, on the first

  [[nodiscard]] std::size_t size() const { return ids.size() / 2; }
};

ContactList listContacts(const FrameState& frame);

}  // namespace balls
