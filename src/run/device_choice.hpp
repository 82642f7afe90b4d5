#pragma once

#include <functional>

#include "compute/device_list.hpp"

namespace balls {

struct Scene;

struct DeviceNews {
  /// Before a self-check. It returns true if it has seen the device pass one, and throws Error to fail it.
  std::function<bool(const DeviceInfo&, CheckedFeatures)> checking = [](const DeviceInfo&, CheckedFeatures) {
    return false;
  };
  std::function<void(const std::string& warning)> passedOver = [](const std::string&) {};
};

/// Those that the scene will start with, as far as that shows before it does.
CheckedFeatures featuresToCheck(const Scene& scene);

/// The device with this index, or else the strongest that passes the self-check of these features. It checks
/// any others when they are first used. A pass is remembered until the driver or the kernels change. Throws
/// Error if there is no such device.
DeviceInfo workingDevice(std::optional<std::size_t> index, CheckedFeatures features,
                         const DeviceNews& news = {});

}  // namespace balls
