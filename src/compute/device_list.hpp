#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cl {
class Device;
}

namespace balls {

/// The parts of the engine that a self-check tries, each on a tiny scene with known results.
struct CheckedFeatures {
  bool contacts = false;  ///< the contact law, and otherwise that of a gas
  bool components = false;

  [[nodiscard]] unsigned number() const { return (contacts ? 1 : 0) + (components ? 2 : 0); }
};

struct DeviceInfo {
  std::size_t index = 0;  ///< as --device takes it
  std::string name;
  std::string platform;
  std::string driver;
  bool isGpu = false;
  bool usesHostMemory = false;  ///< a CPU, or an integrated GPU
  bool hasOpenClC12 = true;     ///< Mesa's Clover has not
  bool roundsDivision = true;   ///< can round quotients and roots correctly; Intel's Iris Xe cannot
  std::string extensions;
  std::size_t largestGroup = 1;
  unsigned computeUnits = 1;
  std::uint64_t memoryBytes = 0;
  std::uint64_t maxBufferBytes = 0;
  std::uint64_t localBytes = 0;  ///< for each work-group
  std::shared_ptr<cl::Device> handle;
  /// Is called before these features are used, and throws Error if the driver gets them wrong.
  std::function<void(CheckedFeatures)> requireChecked = [](CheckedFeatures) {};
};

/// Every usable OpenCL device. Throws Error, saying what to install, if there is none.
std::vector<DeviceInfo> listDevices();

/// The same, the most promising first.
std::vector<DeviceInfo> rankDevices();

/// The device with this index, or else the strongest.
DeviceInfo chooseDevice(std::optional<std::size_t> index = {});

}  // namespace balls
