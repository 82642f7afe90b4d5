#include "library/device_lease.hpp"

#include <mutex>

#include "core/error.hpp"
#include "library/program.hpp"
#include "platform/host.hpp"
#include "run/device_choice.hpp"
#include "run/device_trial.hpp"

namespace balls {
namespace {

struct FirstDevices {
  std::mutex lock;
  std::map<std::size_t, std::unique_ptr<Device>> byNumber;
};

// Never destroyed, since at exit the driver may have gone first.
FirstDevices& firstDevices() {
  static FirstDevices& own = *new FirstDevices;
  return own;
}

}  // namespace

bool isForked() {
  static const std::uint64_t first = processId();
  return first != processId();
}

void requireUnforked() {
  if (isForked())
    throw Error(
        "this process was forked from one that had opened a world, and OpenCL cannot go on in it. Start it "
        "afresh, as with multiprocessing.get_context(\"spawn\")");
}

DeviceLease::DeviceLease(std::optional<std::size_t> number, CheckedFeatures features,
                         std::vector<std::string>& warnings) {
  requireUnforked();
  const std::scoped_lock lock(firstDevices().lock);
  const DeviceInfo info = workingDevice(
      number, features,
      {.checking = [](const DeviceInfo& device,
                      CheckedFeatures own) { return passesInOwnProcess(device, own, companionProgram); },
       .passedOver = [&](const std::string& warning) { warnings.push_back(warning); }});
  std::unique_ptr<Device>& first = firstDevices().byNumber[info.index];
  if (!first) first = std::make_unique<Device>(info);
  device_ = std::make_unique<Device>(Device::SiblingOf{first.get()});
}

DeviceLease::~DeviceLease() {
  try {
    device_->finish();
  } catch (const std::exception&) {
    // A context that has failed is not used again.
    const std::scoped_lock lock(firstDevices().lock);
    firstDevices().byNumber.erase(device_->info().index);
  }
}

}  // namespace balls
