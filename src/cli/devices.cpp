#include "cli/commands.hpp"
#include "core/failures.hpp"
#include "platform/console.hpp"

namespace balls {

int devicesCommand(const Request& request) {
  chooseDevice(request.device);
  std::optional<std::size_t> chosen;
  Failures failures;  // the list is of most use when none works
  failures.attempt([&] { chosen = deviceFor(request).index; });
  Json list = Json::array();
  for (const DeviceInfo& device : listDevices()) {
    const char* type = device.isGpu ? "GPU" : "CPU";
    list.push_back({{"index", device.index},
                    {"name", device.name},
                    {"type", type},
                    {"platform", device.platform},
                    {"driver", device.driver},
                    {"compute_units", device.computeUnits},
                    {"memory_bytes", device.memoryBytes},
                    {"default", device.index == chosen}});
    if (request.json) continue;
    say("{}  {}{}\n   {}, {} compute units, {:.1f} GiB; {} {}\n", device.index, device.name,
        device.index == chosen ? "  (default)" : "", type, device.computeUnits,
        static_cast<double>(device.memoryBytes) / (1 << 30), device.platform, device.driver);
  }
  if (request.json) printReport({{"devices", list}}, true);
  failures.raise();
  return 0;
}

}  // namespace balls
