#include "cli/commands.hpp"
#include "cli/event_run.hpp"
#include "cli/outputs.hpp"

namespace balls {

int traceCommand(const Request& request) {
  if (!request.scene && request.load.empty()) throw Error("`balls trace` needs a scene, such as rainbow");
  Request uncounted = request;
  const std::optional<std::uint64_t> rayCount = std::exchange(uncounted.count, {});
  Scene scene = requestedScene(uncounted);
  if (!scene.optics.hasRays())
    throw Error(
        "'{}' has no [[sources]], and its balls make no light. Try rainbow, or `balls run --event DIR` for "
        "the balls' histories",
        scene.name);
  if (rayCount) scene.optics.setRayCount(*rayCount);
  Device device(chooseDevice(request.device));
  std::optional<Session> session;  // outlives what watches it
  EventRun events(request, scene, device);
  catchInterrupts();
  fmt::print(stderr, "Tracing {} on {}\n", scene.name, device.info().name);

  if (scene.optics.ballsMakeLight()) {
    RunLength length = request.length;
    if (!length.ends()) length.time = scene.optics.ballTime;
    length.begin = [&](Simulation& running) { events.watch(running, length); };
    runWithProgress(session.emplace(device, scene, length));
  } else if (request.length.ends() || request.length.warmup > 0) {
    throw Error("--time, --steps and --warmup are for balls that make light, and '{}' has none", scene.name);
  } else if (scene.snapshot) {
    session.emplace(device, scene);
  }
  printReport(events.finish(session ? session->system().components().standing() : scene.apparatus.components,
                            rayCount),
              request.json);
  return interruptStatus();
}

}  // namespace balls
