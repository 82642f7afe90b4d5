#include "compute/device_list.hpp"

#include <algorithm>

#include "compute/opencl.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, std::size_t index) {
  return {.index = index,
          .name = std::string(trimmed(device.getInfo<CL_DEVICE_NAME>())),
          .platform = platform.getInfo<CL_PLATFORM_NAME>(),
          .driver = device.getInfo<CL_DRIVER_VERSION>(),
          .isGpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0,
          .extensions = device.getInfo<CL_DEVICE_EXTENSIONS>(),
          .largestGroup = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .maxBufferBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .handle = std::make_shared<cl::Device>(device)};
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> found;
  std::vector<cl::Platform> platforms;
  cl_uint platformCount = 0;
  if (clGetPlatformIDs(0, nullptr, &platformCount) == CL_SUCCESS && platformCount > 0) {
    checked("listing drivers", [&] { cl::Platform::get(&platforms); });
  }
  for (const cl::Platform& platform : platforms) {
    try {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device& device : devices) found.push_back(describe(platform, device, found.size()));
    } catch (const cl::Error&) {
      continue;  // a driver left behind by hardware that is gone must not hide the others
    }
  }
  if (found.empty()) {
    throw Error(
        "no OpenCL driver was found. Install one; on Debian or Ubuntu:\n"
        "  any CPU      sudo apt install pocl-opencl-icd\n"
        "  NVIDIA GPU   sudo apt install nvidia-opencl-icd\n"
        "  AMD GPU      sudo apt install mesa-opencl-icd\n"
        "  Intel GPU    sudo apt install intel-opencl-icd");
  }
  return found;
}

DeviceInfo chooseDevice(std::optional<std::size_t> index) {
  const std::vector<DeviceInfo> devices = listDevices();
  if (!index) {
    return *std::ranges::max_element(devices, {}, [](const DeviceInfo& device) {
      // An integrated GPU shares the host's memory, and is seldom the faster of two.
      const bool discrete = device.handle->getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_FALSE;
      return std::tuple(device.isGpu, discrete, device.computeUnits);
    });
  }
  if (*index >= devices.size()) {
    throw Error("there is no device {}; the last is {}. `balls devices` lists them", *index,
                devices.size() - 1);
  }
  return devices[*index];
}

}  // namespace balls
