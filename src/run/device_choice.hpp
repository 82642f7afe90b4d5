#pragma once

#include <functional>

#include "compute/device_list.hpp"

namespace balls {

struct DeviceNews {
  /// Before a self-check. It returns true if it has seen the device pass one, and throws Error to fail it.
  std::function<bool(const DeviceInfo&)> checking = [](const DeviceInfo&) { return false; };
  std::function<void(const std::string& warning)> passedOver = [](const std::string&) {};
};

/// The device with this index, or else the strongest that passes the self-check. A pass is remembered until
/// the driver or the kernels change. Throws Error if there is no such device.
DeviceInfo workingDevice(std::optional<std::size_t> index, const DeviceNews& news = {});

}  // namespace balls
