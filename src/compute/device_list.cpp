#include "compute/device_list.hpp"

#include <algorithm>

#include "compute/opencl.hpp"
#include "core/parse.hpp"
#include "platform/advice.hpp"
#include "platform/host.hpp"

namespace balls {
namespace {

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, std::size_t index) {
  const bool isGpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const bool usesHostMemory = !isGpu || device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE;
  const std::string language = device.getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  return {.index = index,
          .name = std::string(trimmed(device.getInfo<CL_DEVICE_NAME>())),
          .platform = platform.getInfo<CL_PLATFORM_NAME>(),
          .driver = device.getInfo<CL_DRIVER_VERSION>(),
          .isGpu = isGpu,
          .usesHostMemory = usesHostMemory,
          .hasOpenClC12 = !language.starts_with("OpenCL C 1.0") && !language.starts_with("OpenCL C 1.1"),
          .roundsDivision =
              (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
          .extensions = device.getInfo<CL_DEVICE_EXTENSIONS>(),
          .largestGroup = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
          .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .memoryBytes = std::min<std::uint64_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                                                 usesHostMemory ? hostMemory() : UINT64_MAX),
          .maxBufferBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .localBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
          .handle = std::make_shared<cl::Device>(device)};
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> found;
  std::vector<cl::Platform> platforms;
  cl_uint platformCount = 0;
  if (hasOpenClLoader() && clGetPlatformIDs(0, nullptr, &platformCount) == CL_SUCCESS && platformCount > 0) {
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
  if (found.empty()) throw Error("no OpenCL driver was found. {}", advice::openCl);
  return found;
}

std::vector<DeviceInfo> rankDevices() {
  std::vector<DeviceInfo> devices = listDevices();
  std::ranges::stable_sort(devices, std::greater(), [](const DeviceInfo& device) {
    // An integrated GPU is seldom the faster of two, and llvmpipe is far slower than a CPU's own driver.
    return std::tuple(device.hasOpenClC12, !device.name.starts_with("llvmpipe"), device.isGpu,
                      !device.usesHostMemory, device.computeUnits);
  });
  return devices;
}

DeviceInfo chooseDevice(std::optional<std::size_t> index) {
  if (!index) return rankDevices().front();
  const std::vector<DeviceInfo> devices = listDevices();
  if (*index >= devices.size()) {
    throw Error("there is no device {}; the last is {}. `balls devices` lists them", *index,
                devices.size() - 1);
  }
  return devices[*index];
}

}  // namespace balls
