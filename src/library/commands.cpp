// What the program's commands do, for a world that is already running.
#include <thread>

#include "io/files.hpp"
#include "io/output_paths.hpp"
#include "library/parts.hpp"
#include "platform/piped_program.hpp"
#include "platform/scratch_folder.hpp"
#include "run/event_run.hpp"
#include "run/series_files.hpp"

namespace balls {
namespace {

double checkedSeconds(const char* name, double seconds, double least = 0) {
  return inContext(name, [&] { return parseNumber(fmt::format("{}", seconds), least, 1e15); });
}

Json traceRays(EventRun& events, const Session& session, const std::function<void()>& poll,
               std::vector<std::string>& warnings, std::optional<std::uint64_t> count = {}) {
  const auto goesOn = [&](std::uint64_t, std::uint64_t) {
    poll();
    return true;
  };
  Json report = events.finish(session.system().components().standing(), goesOn, count);
  for (const Json& warning : report["warnings"]) warnings.push_back(warning["message"]);
  return report;
}

}  // namespace

// A schedule that has served is never advanced again, so it may outlive what its functions refer to.
std::string World::run(const Running& running) {
  Parts& own = parts();
  Session& session = *own.session;
  RunLength length{.warmup = checkedSeconds("warmup", running.warmup),
                   .time = checkedSeconds("time", running.time)};
  if (running.every) length.every = checkedSeconds("every", *running.every, 1e-12);
  const SeriesRequest series{running.log, running.quantities, running.trajectory};
  const EventRequest event{running.event, {.records = running.records}, true};
  std::vector<std::filesystem::path> outputs = event.paths();
  outputs.insert(outputs.end(), {series.log, series.trajectory});
  requireApart(outputs, own.inputs);
  series.check(length.every);
  SeriesFiles files(series);
  EventRun events(event, session.scene(), *own.device);
  length = files.sampled(length, session.scene());
  if (!running.event.empty())
    length.begin = [&](Simulation& simulation) { events.watch(simulation, length); };
  files.follow(session);
  if (steps() != own.stepsAtStart) resetAverages();
  own.runSchedule(length);
  files.commit();
  Json whole = runReport(session.simulation(), session.schedule(), session.scene().name);
  if (!running.event.empty()) whole["event"] = traceRays(events, session, own.poll, own.warnings);
  return jsonText(whole);
}

std::string World::trace(const Tracing& tracing) {
  Parts& own = parts();
  Scene scene = own.session->scene();
  std::optional<RunLength> length =
      lengthBeforeTrace(scene, {.time = tracing.time ? checkedSeconds("time", *tracing.time) : never});
  if (tracing.count) scene.optics.setRayCount(*tracing.count);
  const EventRequest event{tracing.event,
                           {.records = tracing.records, .hitMask = parseMask(tracing.hitMask)}};
  requireApart(event.paths(), own.inputs);
  EventRun events(event, scene, *own.device);
  if (length) {
    length->begin = [&](Simulation& simulation) { events.watch(simulation, *length); };
    own.runSchedule(*length);
  }
  return jsonText(traceRays(events, *own.session, own.poll, own.warnings, tracing.count));
}

std::string World::picture(const Drawing& drawing) {
  Parts& own = parts();
  const ScratchFolder folder;
  save(folder / "world.npz");
  std::vector<std::string> words{drawing.program,
                                 "record",
                                 "--load",
                                 folder / "world.npz",
                                 "--seconds=0",
                                 "--output",
                                 folder / "world.png",
                                 fmt::format("--resolution={}x{}", drawing.width, drawing.height),
                                 fmt::format("--device={}", (*own.device).info().index)};
  for (const auto& [key, value] : drawing.view) words.push_back(fmt::format("--set=view.{}={}", key, value));
  std::optional<PipedProgram> program;
  try {
    program.emplace(words, folder / "errors");
    for (; !program->hasEnded(); own.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  } catch (...) {
    if (!program)
      throw Error("cannot start the program {}, which draws the pictures", drawing.program.string());
    program->kill();
    throw;
  }
  if (program->finish()) return readFile(folder / "world.png", UINTMAX_MAX);
  const std::string errors = readFile(folder / "errors", UINTMAX_MAX);
  const std::size_t last = errors.rfind("balls: ");
  throw Error("{}", last == std::string::npos ? "the program could not draw. " + errors
                                              : std::string(trimmed(errors.substr(last + 7))));
}

}  // namespace balls
