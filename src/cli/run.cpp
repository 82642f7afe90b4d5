#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "cli/requested_scene.hpp"
#include "core/parse.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

void runWithProgress(Schedule& schedule, const Simulation& simulation) {
  ProgressBar bar;
  for (bool done = false; !done;) {
    schedule.advance(0.2);
    done = schedule.finished() || interrupted();
    bar.show(schedule.progress(),
             fmt::format("t = {:.6g} s, {} steps", simulation.time(), withCommas(simulation.steps())), done);
  }
}

}  // namespace

int runCommand(const Request& request) {
  if ((request.length.time == never) == (request.length.steps == UINT64_MAX)) {
    throw Error("`balls run` needs one of --time T and --steps K, to say when to stop");
  }
  Outputs outputs(request);
  const Scene scene = requestedScene(request);
  Device device(chooseDevice(request.device));
  const auto simulation = startScene(device, scene);
  Schedule schedule(*simulation, outputs.runLength());
  catchInterrupts();
  fmt::print(stderr, "Running {}: {} balls on {}\n", scene.name, withCommas(simulation->count()),
             device.info().name);

  runWithProgress(schedule, *simulation);
  if (interrupted()) fmt::print(stderr, "Interrupted: stopping here\n");
  outputs.finish(scene, *simulation);
  printReport(runReport(*simulation, schedule), request.json);
  return interruptStatus();
}

}  // namespace balls
