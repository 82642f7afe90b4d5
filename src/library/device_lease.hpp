#pragma once

#include "compute/device.hpp"

namespace balls {

/// A device for one world alone. All worlds' devices are siblings, since building the kernels anew would cost
/// each about a second.
class DeviceLease {
 public:
  /// `warnings` gets one for each device that is passed over.
  DeviceLease(std::optional<std::size_t> number, CheckedFeatures features,
              std::vector<std::string>& warnings);
  DeviceLease(const DeviceLease&) = delete;
  DeviceLease& operator=(const DeviceLease&) = delete;
  ~DeviceLease();

  Device& operator*() const { return *device_; }

 private:
  std::unique_ptr<Device> device_;
};

/// A driver's threads do not survive a fork, and the child would wait for them for ever.
bool isForked();
/// Throws Error if so.
void requireUnforked();

}  // namespace balls
