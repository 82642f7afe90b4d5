#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report.hpp"
#include "cli/requested_scene.hpp"
#include "core/parse.hpp"
#include "core/stopwatch.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// A terminal gets one line that rewrites itself; a log gets a new line now and then.
void runWithProgress(Schedule& schedule, const Simulation& simulation) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  Stopwatch sinceLine;
  for (bool done = false; !done;) {
    schedule.advance(0.2);
    done = schedule.finished() || interrupted();
    if (!terminal && !done && sinceLine.seconds() < 5) continue;
    fmt::print(stderr, "{}{:3.0f}%  t = {:.6g} s, {} steps{}", terminal ? "\r\033[K" : "",
               100 * schedule.progress(), simulation.time(), withCommas(simulation.steps()),
               terminal && !done ? "" : "\n");
    sinceLine = {};
  }
}

}  // namespace

int runCommand(const Request& request) {
  if ((request.length.time == never) == (request.length.steps == UINT64_MAX)) {
    throw Error("`balls run` needs one of --time T and --steps K, to say when to stop");
  }
  checkOutputs(request);
  const Scene scene = requestedScene(request);
  Device device(chooseDevice(request.device));
  const auto simulation = startScene(device, scene);
  Schedule schedule(*simulation, request.length);
  catchInterrupts();
  fmt::print(stderr, "Running {}: {} balls on {}\n", scene.name, withCommas(simulation->count()),
             device.info().name);

  runWithProgress(schedule, *simulation);
  if (interrupted()) fmt::print(stderr, "Interrupted: stopping here\n");
  saveOutputs(request, scene, *simulation);
  printReport(runReport(*simulation, schedule), request.json);
  return interruptStatus();
}

}  // namespace balls
