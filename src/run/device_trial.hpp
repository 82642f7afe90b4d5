// A driver that cannot build a kernel may crash, so a new device is tried in a process of its own.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "compute/device_list.hpp"

namespace balls {

/// Starts the program `balls`, which `findProgram` finds, for the self-check. Throws Error if that crashes.
/// After any other failure it is safe to look for the cause in this process.
bool passesInOwnProcess(const DeviceInfo& device, CheckedFeatures features,
                        const std::function<std::filesystem::path()>& findProgram);

/// Does not return if these are the arguments of such a process.
void serveTrial(const std::vector<std::string>& arguments);

}  // namespace balls
