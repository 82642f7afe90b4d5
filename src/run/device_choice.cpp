#include "run/device_choice.hpp"

#include <fstream>
#include <mutex>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "engine/faults/fault.hpp"
#include "engine/limits.hpp"
#include "model/scene.hpp"
#include "platform/advice.hpp"
#include "platform/host.hpp"
#include "validation/self_check.hpp"

namespace balls {
namespace {

std::filesystem::path passMark(const DeviceInfo& device, CheckedFeatures features) {
  std::string all =
      fmt::format("{}\n{}\n{}\n{}\n", device.name, device.platform, device.driver, device.isGpu);
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path.starts_with("kernels/")) all += file.contents;
  }
  return cacheFolder() / fmt::format("passed-{:016x}-{}", std::hash<std::string>()(all), features.number());
}

// Empty if it passes.
std::string faultOf(const DeviceInfo& info, CheckedFeatures features, const DeviceNews& news) {
  const char* setting = std::getenv("BALLS_SELF_CHECK");
  if (setting != nullptr && std::string_view(setting) == "off") return "";
  const std::filesystem::path mark = passMark(info, features);
  std::error_code ignored;
  if (exists(mark, ignored)) return "";
  try {
    if (news.checking(info, features)) return "";
    Device device(info);
    selfCheck(device, features);
  } catch (const Error& error) {
    const std::string_view reason = error.what();
    return std::string(reason.substr(0, std::min(reason.find(":\n"), reason.find('\n'))));
  }
  create_directories(mark.parent_path(), ignored);
  std::ofstream(mark) << info.name << '\n';
  return "";
}

// Returns what is wrong, and whether that is news. A failure may be a passing one, so it is not kept beyond
// this process.
std::pair<std::string, bool> verdictOn(const DeviceInfo& device, CheckedFeatures features,
                                       const DeviceNews& news) {
  static std::mutex oneAtATime;
  static std::map<std::pair<std::size_t, unsigned>, std::string> faults;
  const std::scoped_lock lock(oneAtATime);
  const std::pair key(device.index, features.number());
  const bool isNew = !faults.contains(key);
  if (isNew) faults.emplace(key, faultOf(device, features, news));
  if (faults[key].empty()) return {};
  return {fmt::format("device {}, {} ({} {}), failed its self-check: {}", device.index, device.name,
                      device.platform, device.driver, faults[key]),
          isNew};
}

}  // namespace

CheckedFeatures featuresToCheck(const Scene& scene) {
  return {needsContacts(scene.settings), !scene.apparatus.components.empty()};
}

DeviceInfo workingDevice(std::optional<std::size_t> index, CheckedFeatures features, const DeviceNews& news) {
  for (const DeviceInfo& device : index ? std::vector{chooseDevice(index)} : rankDevices()) {
    const auto [verdict, isNew] = verdictOn(device, features, news);
    const std::string more = fmt::format("`balls validate --device {}` tells more", device.index);
    if (verdict.empty()) {
      DeviceInfo checked = device;
      checked.requireChecked = [device, more, checking = news.checking](CheckedFeatures later) {
        if (const std::string fault = verdictOn(device, later, {checking}).first; !fault.empty())
          throw StoppedError("{}. Choose another with --device, or update its driver. {}", fault, more);
      };
      return checked;
    }
    if (index) throw Error("{}. Leave out --device, or update its driver. {}", verdict, more);
    if (isNew) news.passedOver(fmt::format("{}. It is skipped. {}", verdict, more));
  }
  throw Error("no OpenCL driver here works. {}", advice::openCl);
}

}  // namespace balls
