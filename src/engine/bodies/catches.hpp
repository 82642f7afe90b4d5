#pragma once

#include "engine/frame_state.hpp"
#include "model/matter/link.hpp"

namespace balls {

/// Gives each of the running links the pegs that it is now caught on.
void noteCatches(const FrameState& frame, std::span<Link> links);

}  // namespace balls
