// What the program's commands do, for a world that is already running.
#include <mutex>
#include <set>
#include <thread>

#include "engine/colliders/components.hpp"
#include "io/files.hpp"
#include "io/outputs/output_paths.hpp"
#include "library/parts.hpp"
#include "library/program.hpp"
#include "platform/piped_program.hpp"
#include "platform/scratch_folder.hpp"
#include "run/event_run.hpp"
#include "run/series_resumption.hpp"
#include "session/saving.hpp"

namespace balls {
namespace {

double checkedSeconds(const char* name, double seconds, double minimum = 0) {
  return inContext(name, [&] { return parseNumber(fmt::format("{}", seconds), minimum, 1e15); });
}

// Notes that this process writes these files, and returns whether it has written one of them before.
bool isWrittenAgain(const SeriesRequest& series) {
  static std::mutex oneAtATime;
  static std::set<std::filesystem::path> written;
  const std::scoped_lock lock(oneAtATime);
  bool isAgain = false;
  for (const std::filesystem::path& path : {series.log, series.trajectory})
    isAgain |= !path.empty() && !written.insert(followLinks(path)).second;
  return isAgain;
}

Json traceRays(EventRun& events, const Session& session, const std::function<void()>& poll,
               std::vector<std::string>& warnings, std::optional<std::uint64_t> count = {}) {
  const auto goesOn = [&](std::uint64_t, std::uint64_t) {
    poll();
    return true;
  };
  Json report = events.finish(session.simulation().components().standing(), goesOn, count);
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
  SeriesRequest series{running.log, running.quantities, running.trajectory};
  const EventRequest event{running.event, {.records = running.records}, true};
  series.check(length.every);
  const OutputClaim claim({.series = series, .event = event}, own.inputs);
  series.keepsEarlier = isWrittenAgain(series) || !own.inputs.snapshot.empty();
  const Snapshot* saved = session.opened().snapshot.get();
  if (saved != nullptr && !saved->run.empty() && steps() == own.stepsAtStart && length.warmup == 0) {
    const RunRecord record = parseRunRecord(saved->run);
    findMarks(series, record, own.inputs.snapshot.parent_path(), false, false);
    if (series.grows()) extendSeries(length, record);
  }
  SeriesFiles files(series, own.warn());
  EventRun events(event, session.scene(), *own.device);
  length = files.sampled(length, session.scene());
  if (!running.event.empty())
    length.begin = [&](Simulation& simulation) { events.watch(simulation, length); };
  files.follow(session);
  if (steps() != own.stepsAtStart) resetAverages();
  own.advance({}, length);
  files.commit();
  Json whole = runReport(session);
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
  const OutputClaim claim({.event = event}, own.inputs);
  EventRun events(event, scene, *own.device);
  if (length) {
    length->begin = [&](Simulation& simulation) { events.watch(simulation, *length); };
    own.advance({}, length);
  }
  return jsonText(traceRays(events, *own.session, own.poll, own.warnings, tracing.count));
}

std::string World::picture(const Drawing& drawing) {
  Parts& own = parts();
  if (!drawing.output.empty() && endingOf(drawing.output) != ".png")
    throw Error("a picture is a PNG file, so end its name in .png, not as in {}", drawing.output.string());
  const OutputClaim claim({.others = {drawing.output}}, own.inputs);
  const ScratchFolder folder;
  savePresent(*own.session, folder / "world.npz");
  // The world's kernels have had their yes, and its picture is no stranger's path.
  std::vector<std::string> words{drawing.program.empty() ? companionProgram() : drawing.program,
                                 "record",
                                 "--trust-kernels",
                                 "--load",
                                 folder / "world.npz",
                                 "--seconds=0",
                                 "--output",
                                 folder / "world.png",
                                 fmt::format("--resolution={}x{}", drawing.width, drawing.height),
                                 fmt::format("--device={}", (*own.device).info().index)};
  if (const std::string& formed = own.session->scene().film.picture; !formed.empty())
    words.push_back("--picture=" + formed);
  for (const auto& [key, value] : drawing.view) words.push_back(fmt::format("--set=view.{}={}", key, value));
  std::optional<PipedProgram> program;
  try {
    program.emplace(words, folder / "errors");
    for (; !program->hasEnded(); own.poll()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  } catch (...) {
    if (!program) throw Error("cannot start the program {}, which draws the pictures", words.front());
    program->kill();
    throw;
  }
  if (program->finish()) {
    std::string bytes = readFile(folder / "world.png", UINTMAX_MAX);
    if (!drawing.output.empty()) writeFile(drawing.output, bytes);
    return bytes;
  }
  const std::string errors = readFile(folder / "errors", UINTMAX_MAX);
  const std::size_t last = errors.rfind("balls: ");
  throw Error("{}", last == std::string::npos ? "the program could not draw. " + errors
                                              : std::string(trimmed(errors.substr(last + 7))));
}

}  // namespace balls
