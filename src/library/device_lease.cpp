#include "library/device_lease.hpp"

#include <mutex>

#include "core/error.hpp"
#include "library/program.hpp"
#include "platform/host.hpp"
#include "run/device_choice.hpp"
#include "run/device_trial.hpp"

namespace balls {
namespace {

struct SpareDevices {
  std::mutex lock;
  std::map<std::size_t, std::unique_ptr<Device>> byNumber;
};

// Never destroyed, since at exit the driver may have gone first.
SpareDevices& spares() {
  static SpareDevices& own = *new SpareDevices;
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
  const std::scoped_lock lock(spares().lock);
  const DeviceInfo info = workingDevice(
      number, features,
      {.checking = [](const DeviceInfo& device,
                      CheckedFeatures own) { return passesInOwnProcess(device, own, companionProgram); },
       .passedOver = [&](const std::string& warning) { warnings.push_back(warning); }});
  device_ = std::move(spares().byNumber[info.index]);
  if (!device_) device_ = std::make_unique<Device>(info);
}

DeviceLease::~DeviceLease() {
  try {
    device_->finish();
    const std::scoped_lock lock(spares().lock);
    spares().byNumber[device_->info().index] = std::move(device_);
  } catch (const std::exception&) {
    return;  // one that has failed is not used again
  }
}

}  // namespace balls
