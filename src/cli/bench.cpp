#include <algorithm>
#include <cmath>

#include "cli/commands.hpp"
#include "compute/kernel.hpp"
#include "core/parse.hpp"
#include "core/stopwatch.hpp"
#include "engine/limits.hpp"
#include "io/scene_file.hpp"
#include "layouts/status.h"
#include "platform/console.hpp"
#include "rays/ray_run.hpp"
#include "session/session.hpp"
#include "validation/setups.hpp"

namespace balls {
namespace {

constexpr double timedSeconds = 2;
constexpr double maxWarmupSeconds = 120;

// The yardstick: the time of a kernel that reads and writes 16 bytes a ball.
double passSeconds(Device& device, std::uint32_t count) {
  const Buffer<layout::float4> values(device, std::max(count, 1U));
  Kernel pass(device, "compute/pass.cl", "pass");
  constexpr int launches = 20;
  std::vector<double> times;
  for (int round = 0; round < 9; ++round) {
    const Stopwatch watch;
    for (int launch = 0; launch < launches; ++launch) pass.run(device.spread(count), values, count);
    device.finish();
    times.push_back(watch.seconds() / launches);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// Each kernel's seconds in `work`, times `scale`.
Json kernelTimes(Device& device, double scale, const std::function<void()>& work) {
  device.startProfile();
  work();
  Json times = Json::object();
  for (const auto& [name, time] : device.stopProfile()) times[name] = scale * time;
  return times;
}

// Only the gas, as it comes, has a published pressure to compare with.
Json pressureError(const Scene& scene, const Measurements& now) {
  const Settings& settings = scene.settings;
  if (scene.name != "gas" || settings.boundary != Boundary::periodic || needsContacts(settings) ||
      !scene.pairs.empty())
    return nullptr;
  const auto count = static_cast<double>(now.balls);
  const double packing = count * discArea(scene.groups.front().sizes.radius.low) / settings.area();
  const auto* row = std::ranges::find_if(
      gasTable, [&](const GasState& state) { return std::abs(state.packing - packing) < 1e-6; });
  if (row == gasTable.end()) return nullptr;
  return now.pressure * settings.area() / (count * now.temperature) / row->compressibility - 1;
}

Json benchmark(Device& device, Scene scene, RunLength length) {
  tell("Timing {}, {} balls\n", scene.name, withCommas(scene.count()));
  if (!scene.timeline.empty()) tell("Its timeline is left out, so that the same thing is timed throughout\n");
  scene.timeline = {};
  Session session(device, scene);
  Runner& runner = session.runner;
  Simulation& simulation = session.simulation();
  // By default, wait until a gas has forgotten its lattice, or a pile has landed.
  const Settings& settings = scene.settings;
  const double settled =
      settings.gravity > 0 ? 1.5 * std::sqrt(2 * settings.size.y / settings.gravityMagnitude()) : 10;
  runner.reschedule({.time = length.warmup > 0 ? length.warmup : settled});
  runner.advance({.budget = length.warmup > 0 ? never : maxWarmupSeconds});
  if (!runner.schedule().finished()) tell("It has not settled, but its time is up; --warmup would wait\n");
  simulation.resetAverages();

  const double energy = simulation.measure().energy();
  const bool bounded = length.ends();
  length.warmup = 0;
  runner.reschedule(length);
  const Schedule& schedule = runner.schedule();
  const Stopwatch watch;
  do {
    runner.advance({.budget = timedSeconds});
  } while (bounded && !schedule.finished());
  const double seconds = watch.seconds();

  const Measurements now = simulation.measure();
  const double stepSeconds = seconds / static_cast<double>(now.steps);
  Json report = {{"scene", scene.name}};
  report.update(runReport(simulation, schedule, scene.name));
  report["milliseconds_per_step"] = 1e3 * stepSeconds;
  report["simulated_seconds_per_second"] = schedule.time() / seconds;
  report["bytes_per_ball"] = static_cast<double>(device.allocatedBytes()) / static_cast<double>(now.balls);
  report["passes_per_step"] = stepSeconds / passSeconds(device, simulation.count());
  report["energy_drift"] = now.energy() / energy - 1;
  report["pressure_error"] = pressureError(scene, now);
  constexpr std::uint32_t steps = 2 * EPOCH_STEPS;
  report["kernel_milliseconds_per_step"] = kernelTimes(device, 1e3 / steps, [&] { simulation.step(steps); });
  return report;
}

// With sequences and their table, and without records.
Json benchmarkRays(Device& device, const Scene& scene, const TraceOptions& options) {
  tell("Timing {}\n", onOneLine(scene.name));
  Optics optics = scene.optics;
  optics.setRayCount(maxRays);

  RayRun run(device, scene.settings, scene.apparatus.components, optics, Gensteps(optics), options);
  run.traceChunk();
  const std::uint64_t chunk = run.traced();
  const Stopwatch watch;
  while (watch.seconds() < timedSeconds) run.traceChunk();
  const double rate = static_cast<double>(run.traced() - chunk) / watch.seconds();
  const Json times = kernelTimes(device, 1e9 / static_cast<double>(chunk), [&] { run.traceChunk(); });
  const HistoryRow top = rankedRows(run.histories()).front();
  return {{"scene", scene.name},
          {"rays", run.traced()},
          {"rays_per_second", rate},
          {"top_history", historyLabel(top.code)},
          {"top_fraction", static_cast<double>(top.count) / static_cast<double>(run.traced())},
          {"version", programVersion},
          {"seed", scene.settings.seed},
          {"device", device.info().name},
          {"kernel_nanoseconds_per_ray", times}};
}

void printKernels(std::string_view unit, const Json& times) {
  say("  kernels, in {}:\n", unit);
  for (const auto& [name, time] : times.items()) say("    {:<15}{:.4f}\n", name, time.get<double>());
}

void printCase(const Json& report) {
  const auto number = [&](const char* key) {
    return report[key].is_number() ? report[key].get<double>() : NAN;
  };
  const std::string scene = report["scene"];
  if (report.contains("rays")) {
    say("{}, {} rays\n  speed     {:.4g} million rays a second\n  accuracy  {:.5f} are {}\n", scene,
        withCommas(report["rays"]), number("rays_per_second") / 1e6, number("top_fraction"),
        report["top_history"].get<std::string>());
    return printKernels("ns a ray", report["kernel_nanoseconds_per_ray"]);
  }
  say("{}, {} balls\n", scene, withCommas(report["balls"]));
  say("  speed     {:.4g} million ball-steps a second, {:.4g} simulated seconds a second\n",
      number("ball_steps_per_second") / 1e6, number("simulated_seconds_per_second"));
  say("  a step    {:.4g} ms = {:.1f} passes, for {:.3g} s\n", number("milliseconds_per_step"),
      number("passes_per_step"), number("time") / number("steps"));
  say("  memory    {:.0f} bytes a ball\n", number("bytes_per_ball"));
  say("  accuracy  energy drift {:+.1e}, overlap {:.2f}% mean and {:.2f}% worst{}\n", number("energy_drift"),
      100 * number("mean_overlap"), 100 * number("max_overlap"),
      report["pressure_error"].is_null()
          ? ""
          : fmt::format(", pressure {:+.2f}%", 100 * number("pressure_error")));
  printKernels("ms a step", report["kernel_milliseconds_per_step"]);
}

bool hasBeamsAlone(const Scene& scene) {
  return scene.count() == 0 && !scene.optics.sources.empty();
}

std::vector<Scene> benchScenes(const Request& request, bool isGpu) {
  if (request.scene || request.count || !request.load.empty()) {
    Scene scene = requestedScene(request, "gas");
    if (hasBeamsAlone(scene) && (request.length.ends() || request.length.warmup > 0))
      throw Error("--time, --steps and --warmup are for balls, and '{}' has only rays", scene.name);
    if (!hasBeamsAlone(scene) && (request.trace.chunk > 0 || request.changes.has("rays")))
      throw Error("--chunk and --bounces are for rays, and only the balls of '{}' are timed", scene.name);
    return {std::move(scene)};
  }
  std::vector<Scene> scenes;
  Request sized = request;
  for (const std::uint64_t count :
       isGpu ? std::vector{10'000, 1'000'000, 16'000'000} : std::vector{10'000, 100'000}) {
    sized.count = count;
    scenes.push_back(requestedScene(sized, "gas"));
  }
  for (const std::uint64_t large : {0, 10}) scenes.push_back(gasWithLargeBalls(100'000, large));
  for (const unsigned pegs : {0, 32}) scenes.push_back(gasWithPegs(100'000, pegs));
  scenes.push_back(deepPile(1000, 100));
  scenes.back().settings.sleep = false;  // or there might be no solving to time
  scenes.push_back(lennardJonesFluid(isGpu ? 1'000'000 : 100'000, 0.7));
  scenes.push_back(loadScene("rainbow"));
  return scenes;
}

}  // namespace

int benchCommand(const Request& request) {
  Device device(deviceFor(request));
  const std::vector<Scene> scenes = benchScenes(request, device.info().isGpu);
  if (!request.json) say("{}\n", device.info().name);
  Json cases = Json::array();
  for (const Scene& scene : scenes) {
    cases.push_back(hasBeamsAlone(scene) ? benchmarkRays(device, scene, request.trace)
                                         : benchmark(device, scene, request.length));
    if (!request.json) printCase(cases.back());
  }
  if (request.json) {
    // The top level repeats the case with the most balls.
    Json report = *std::max_element(cases.begin(), cases.end(), [](const Json& a, const Json& b) {
      return a.value("balls", 0.0) < b.value("balls", 0.0);
    });
    report["cases"] = cases;
    printReport(report, true);
  }
  return 0;
}

}  // namespace balls
