#include "run/device_trial.hpp"

#include <thread>

#include "core/failures.hpp"
#include "core/waiting.hpp"
#include "platform/piped_program.hpp"
#include "run/device_choice.hpp"

namespace balls {
namespace {

constexpr const char* trialFlag = "--trial-of-device";

}  // namespace

bool passesInOwnProcess(const DeviceInfo& device, CheckedFeatures features,
                        const std::function<std::filesystem::path()>& findProgram) {
  using namespace std::chrono_literals;
  try {
    PipedProgram trial(
        {findProgram().string(), trialFlag, std::to_string(device.index), std::to_string(features.number())});
    for (; !trial.hasEnded(); std::this_thread::sleep_for(4ms))
      attend("Building and checking kernels, which is done once");
    const bool hasPassed = trial.finish();
    if (trial.hasCrashed()) throw Error("its driver crashed");
    return hasPassed;
  } catch (const std::system_error&) {
    return false;
  }
}

void serveTrial(const std::vector<std::string>& arguments) {
  if (arguments.size() != 4 || arguments[1] != trialFlag) return;
  // The input ends when the program that is waiting does.
  std::thread([] { std::_Exit(std::getchar()); }).detach();
  Failures failures;
  const unsigned long number = std::stoul(arguments[3]);
  failures.attempt([&] { workingDevice(std::stoul(arguments[2]), {number % 2 == 1, number >= 2}); });
  std::_Exit(failures.empty() ? 0 : 1);
}

}  // namespace balls
