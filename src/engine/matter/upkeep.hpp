// Keeps the materials, the forces and the links in step with the balls and the scene.
#pragma once

#include "engine/archive.hpp"
#include "engine/frame_state.hpp"
#include "model/apparatus.hpp"

namespace balls {

/// As interactionsOf() takes it, with the balls that the emitters may yet make. Empty if the world's values
/// hold for all.
std::vector<float> takeCensus(const FrameState& frame, const Matter& matter);

/// After an edit, and before the forces are renewed.
void settleMaterials(System& system);
/// Gives the balls their materials and their marks, and the arrays that forces need.
void markBalls(System& system);

/// Throws Error as validateMatter() does.
void requireFitting(const FrameState& frame, const Matter& matter);

/// Before System::emitters become these, which are fewer.
void regroupEmitted(System& system, std::span<const Emitter> remaining);

/// After the balls, and before the lists of pairs.
void transferMatter(System& system, const Archive& archive);

}  // namespace balls
