// What a simulation will take. Each check throws Error, with the cause and the way out.
#pragma once

#include <span>

#include "compute/device_list.hpp"
#include "engine/frame_state.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls {

/// The error says how many balls would fit. Call it before making them.
void requireRoom(const DeviceInfo& device, std::uint64_t count, BallFeatures features);

/// Throws Error if the balls that these emitters will make by `time` would not fit.
void requireRoomToEmit(const FrameState& frame, const Emitters& sources, double time);
/// About how much of the device's memory each ball takes.
std::uint64_t deviceBytesPerBall(BallFeatures features);
/// Whether these settings need spin and the contact memory.
bool needsContacts(const Settings& settings);

/// Values that are finite and in range, centres inside the world, and no more area than can be packed.
void requireValid(const Settings& settings, std::span<const Ball> balls);
/// Likewise for new velocities of all its balls, in order of id.
void requireValid(const FrameState& frame, std::span<const glm::vec2> velocities);

}  // namespace balls
