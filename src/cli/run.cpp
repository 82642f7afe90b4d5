#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "core/parse.hpp"

namespace balls {

int runCommand(const Request& request) {
  if ((request.length.time == never) == (request.length.steps == UINT64_MAX)) {
    throw Error("`balls run` needs one of --time T and --steps K, to say when to stop");
  }
  Outputs outputs(request);
  Scene scene = requestedScene(request);
  Device device(chooseDevice(request.device));
  std::optional<Session> session;  // outlives what watches it
  EventRun events({request.event, request.trace, true}, scene, device);
  RunLength length = outputs.sampled(request.length, scene);
  if (!request.event.empty()) length.begin = [&](Simulation& running) { events.watch(running, length); };
  Simulation& simulation = session.emplace(device, std::move(scene), length).simulation();
  outputs.follow(*session);
  catchInterrupts();
  fmt::print(stderr, "Running {}: {} balls on {}\n", session->scene().name, withCommas(simulation.count()),
             device.info().name);

  // What was simulated up to a crush is sound, and is written out before the error.
  std::exception_ptr crush;
  try {
    runWithProgress(*session);
  } catch (const CrushError&) {
    crush = std::current_exception();
    printWarnings(simulation);
  }
  if (interrupted()) fmt::print(stderr, "Interrupted: stopping here\n");
  outputs.finish(*session);
  Json report = runReport(simulation, session->schedule(), session->scene().name);
  // After Ctrl+C a run still saves all that it has.
  if (!request.event.empty())
    report["event"] = traceWithProgress(events, simulation.components().standing(), false);
  printReport(report, request.json);
  if (crush) std::rethrow_exception(crush);
  return interruptStatus();
}

}  // namespace balls
