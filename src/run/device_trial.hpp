// A driver that cannot build a kernel may crash, so the program tries a new device in a process of its own.
#pragma once

#include <string>
#include <vector>

#include "compute/device_list.hpp"

namespace balls {

/// Starts this program again for the self-check. Throws Error if that crashes. After any other failure it is
/// safe to look for the cause in this process.
bool passesInOwnProcess(const DeviceInfo& device);

/// Does not return if these are the arguments of such a process.
void serveTrial(const std::vector<std::string>& arguments);

}  // namespace balls
