// What a simulation will take. Each check throws Error, with the cause and the way out.
#pragma once

#include <span>

#include "compute/device_list.hpp"
#include "engine/state.hpp"

namespace balls {

/// The error says how many balls would fit. Call it before making them.
void requireRoom(const DeviceInfo& device, std::uint64_t count, BallFeatures features);

/// Values that are finite and in range, centres inside the world, and no more area than can be packed.
void requireValid(const Settings& settings, std::span<const Ball> balls);

}  // namespace balls
