#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "engine/colliders/components.hpp"
#include "platform/console.hpp"
#include "run/event_run.hpp"

namespace balls {

int traceCommand(const Request& request) {
  if (!request.scene && request.load.empty()) throw Error("`balls trace` needs a scene, such as rainbow");
  Request uncounted = request;
  const std::optional<std::uint64_t> rayCount = std::exchange(uncounted.count, {});
  Scene scene = requestedScene(uncounted);
  const OutputClaim claim = claimOutputs(request, scene);
  std::optional<RunLength> length = lengthBeforeTrace(scene, request.length);
  for (const auto& [key, value] : request.changes.under("world").values) {
    if (!length && !Set(key, value).has("world.size") && !Set(key, value).has("world.seed"))
      throw Error("{} has no effect on rays, and the balls of '{}' make no light. Leave it out", key,
                  scene.name);
  }
  if (rayCount) scene.optics.setRayCount(*rayCount);
  Device device(deviceFor(request, scene));
  std::optional<Session> session;  // outlives what watches it
  EventRun events({request.event, request.trace}, scene, device);
  catchInterrupts();
  tell("Tracing {} on {}\n", onOneLine(scene.name), device.info().name);

  if (length) {
    length->begin = [&](Simulation& running) { events.watch(running, *length); };
    runWithProgress(session.emplace(device, scene, *length));
  } else if (scene.snapshot) {
    session.emplace(device, scene);
  }
  const auto components =
      session ? session->simulation().components().standing() : scene.apparatus.components;
  printReport(traceWithProgress(events, components, true, rayCount), request.json);
  return interruptStatus();
}

}  // namespace balls
