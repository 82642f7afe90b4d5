#pragma once

#include <functional>

#include "compute/device_list.hpp"

namespace balls {

struct DeviceNews {
  std::function<void(const DeviceInfo&)> checking = [](const DeviceInfo&) {};
  std::function<void(const std::string& warning)> passedOver = [](const std::string&) {};
};

/// The device with this index, or else the strongest that passes the self-check. A pass is remembered until
/// the driver or the kernels change. Throws Error if there is no such device.
DeviceInfo workingDevice(std::optional<std::size_t> index, const DeviceNews& news = {});

}  // namespace balls
