#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/resumption.hpp"
#include "core/parse.hpp"
#include "engine/colliders/components.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"
#include "run/event_run.hpp"

namespace balls {

int runCommand(const Request& asked) {
  Scene scene = requestedScene(asked);
  const Request request = resumed(asked, scene);
  const OutputClaim claim = claimOutputs(request, scene);
  tellWhichGrow(request.series);
  Device device(deviceFor(request, scene));
  Outputs outputs(request);
  std::optional<Session> session;  // outlives what watches it
  EventRun events({request.event, request.trace, true}, scene, device);
  RunLength length = outputs.sampled(request.length, scene);
  if (!request.event.empty()) length.begin = [&](Simulation& running) { events.watch(running, length); };
  Simulation& simulation = session.emplace(device, std::move(scene), length).simulation();
  outputs.follow(*session);
  averageGauges(simulation, session->scene().instruments);
  catchInterrupts();
  setWorkAtStake(hasOutputs(request));
  tell("Running {}: {} balls on {}\n", onOneLine(session->scene().name), withCommas(simulation.count()),
       device.info().name);

  // What was simulated up to a crush, or up to a full disk, is sound, and is written out before the error.
  Failures failures;
  bool isCrushed = false;
  try {
    runWithProgress(*session, [&] { outputs.checkpointIfDue(*session); });
  } catch (const CrushError& crush) {
    isCrushed = true;
    failures.add(crush.what());
    printWarnings(simulation);
  } catch (const WriteError& error) {
    failures.add(error.what());
  }
  if (interrupted()) tell("Interrupted: stopping here\n");
  outputs.finish(*session, failures);
  if (failures.empty() && !session->runner.schedule().finished() && isSnapshotPath(request.save) &&
      request.event.empty())
    tell("`{}` finishes this run\n", commandThatFinishes(request.save));
  failures.attempt([&] {
    Json report = runReport(*session);
    // After Ctrl+C a run still saves all that it has.
    if (!request.event.empty())
      failures.attempt(
          [&] { report["event"] = traceWithProgress(events, simulation.components().standing(), false); });
    // A script that reads plain text must not take a run whose files are missing for a good one.
    printReport(report, request.json, request.json || isCrushed || failures.empty() ? stdout : stderr);
  });
  failures.raise();
  return interruptStatus();
}

}  // namespace balls
