#include "run/device_choice.hpp"

#include <fstream>
#include <mutex>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "platform/advice.hpp"
#include "platform/host.hpp"
#include "validation/self_check.hpp"

namespace balls {
namespace {

std::filesystem::path passMark(const DeviceInfo& device) {
  std::string all =
      fmt::format("{}\n{}\n{}\n{}\n", device.name, device.platform, device.driver, device.isGpu);
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path.starts_with("kernels/")) all += file.contents;
  }
  return cacheFolder() / fmt::format("passed-{:016x}", std::hash<std::string>()(all));
}

// Empty if it passes. A failure may be a passing one, so it is not kept beyond this process.
std::string faultOf(const DeviceInfo& info, const DeviceNews& news) {
  const char* setting = std::getenv("BALLS_SELF_CHECK");
  if (setting != nullptr && std::string_view(setting) == "off") return "";
  const std::filesystem::path mark = passMark(info);
  std::error_code ignored;
  if (exists(mark, ignored)) return "";
  try {
    if (news.checking(info)) return "";
    Device device(info);
    selfCheck(device);
  } catch (const Error& error) {
    const std::string_view reason = error.what();
    return std::string(reason.substr(0, std::min(reason.find(":\n"), reason.find('\n'))));
  }
  create_directories(mark.parent_path(), ignored);
  std::ofstream(mark) << info.name << '\n';
  return "";
}

}  // namespace

DeviceInfo workingDevice(std::optional<std::size_t> index, const DeviceNews& news) {
  static std::mutex oneAtATime;
  static std::map<std::size_t, std::string> faults;
  const std::scoped_lock lock(oneAtATime);
  for (const DeviceInfo& device : index ? std::vector{chooseDevice(index)} : rankDevices()) {
    const bool isNew = !faults.contains(device.index);
    if (isNew) faults.emplace(device.index, faultOf(device, news));
    if (faults[device.index].empty()) return device;
    const std::string verdict =
        fmt::format("device {}, {} ({} {}), failed its self-check: {}", device.index, device.name,
                    device.platform, device.driver, faults[device.index]);
    const std::string more = fmt::format("`balls validate --device {}` tells more", device.index);
    if (index) throw Error("{}. Leave out --device, or update its driver. {}", verdict, more);
    if (isNew) news.passedOver(fmt::format("{}. It is skipped. {}", verdict, more));
  }
  throw Error("no OpenCL driver here works. {}", advice::openCl);
}

}  // namespace balls
