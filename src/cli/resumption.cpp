#include "cli/resumption.hpp"

#include "io/outputs/output_paths.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"
#include "run/series_resumption.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr const char* needsLength = "`balls run` needs one of --time T and --steps K, to say when to stop";

fs::path takenOver(const fs::path& recorded, const fs::path& snapshot, const char* flag) {
  if (recorded.empty()) return {};
  if (const std::optional<fs::path> path = withinFolderOf(snapshot, recorded)) return *path;
  throw Error("the run also wrote {1}, which leads outside the snapshot's folder. Add {0} {1} to carry it on",
              flag, onOneLine((snapshot.parent_path() / recorded).lexically_normal().string()));
}

void takeOver(Request& request, const RunRecord& record) {
  SeriesRequest& series = request.series;
  if (series.log.empty()) series.log = takenOver(record.series.log, request.load, "--log");
  if (series.trajectory.empty())
    series.trajectory = takenOver(record.series.trajectory, request.load, "--trajectory");
  if (request.contacts.empty()) request.contacts = takenOver(record.contacts, request.load, "--contacts");
  if (request.save.empty()) request.save = request.load;
  if (!request.checkpoints.isSet() && isSnapshotPath(request.save)) request.checkpoints = record.checkpoints;
}

// Whether the request asks for just what is left of the saved run.
bool finishes(const RunLength& asked, const RunRecord& record) {
  const RunLength& whole = record.length;
  const SchedulePlace& place = *whole.resumed;
  if (!asked.ends()) return true;
  return asked.warmup == 0 && place.startStep && !record.isFinished &&
         std::abs(record.now + asked.time - (place.start + whole.time)) < 1e-12 * (place.start + whole.time);
}

void finishRun(Request& request, const RunRecord& record) {
  RunLength& length = request.length;
  const double every = std::exchange(length, record.length).every;
  if (!request.series.hasFiles()) {
    length.every = every;
    return;
  }
  length.every = every < never ? every : record.every < never ? record.every : usualInterval(length);
  keepRhythm(*length.resumed, record, length.every);
}

// A length of its own takes over none of the outputs, which those of a long run may not expect.
void warnOfOutputsLeftOut(const Request& request, const RunRecord& record) {
  if (record.isFinished && !record.checkpoints.isSet()) return;
  Names flags;
  if (!record.series.log.empty() && request.series.log.empty()) flags.emplace_back("--log");
  if (!record.series.trajectory.empty() && request.series.trajectory.empty())
    flags.emplace_back("--trajectory");
  if (!record.contacts.empty() && request.contacts.empty()) flags.emplace_back("--contacts");
  if (request.save.empty()) flags.emplace_back("--save");
  if (record.checkpoints.isSet() && !request.checkpoints.isSet()) flags.emplace_back("--checkpoint-every");
  if (flags.empty()) return;
  tell("balls: warning: this stretch goes without the saved run's {}. Name them again to keep them{}\n",
       fmt::join(flags, ", "), record.isFinished ? "" : ", or give no length to finish that run");
}

void carryOn(Request& request, const RunRecord& record) {
  RunLength& length = request.length;
  const bool isSameRun = finishes(length, record);
  if (!length.ends() && length.warmup > 0)
    throw Error("--warmup starts a new run, which needs --time T or --steps K");
  if (!length.ends() && record.isFinished) {
    if (!record.checkpoints.isSet()) throw Error(needsLength);
    // So that a script may repeat the command until it succeeds.
    tell(
        "This run has finished, so its files stay as they are. --time T and its outputs' flags would take it "
        "further\n");
    length = record.length;
    length.every = never;
    request.series = {};
    request.checkpoints = {};
    if (isSameFile(request.save, request.load)) request.save.clear();
    return;
  }
  if (length.ends()) {
    warnOfOutputsLeftOut(request, record);
  } else {
    takeOver(request, record);
  }
  if (length.warmup > 0) return;  // the time starts again after it
  findMarks(request.series, record, request.load.parent_path(), !length.ends(), isSameRun);
  if (isSameRun) {
    finishRun(request, record);
  } else if (request.series.grows()) {
    extendSeries(length, record);
  }
}

}  // namespace

RunRecord recordOf(const Request& request, const Session& session, const SeriesFiles& files) {
  const auto fromSnapshot = [&](const fs::path& path) {
    std::error_code ignored;
    return path.empty() || is_other(path, ignored) ? fs::path() : asStoredIn(request.save, path);
  };
  RunRecord record{.length = request.length,
                   .every = session.runner.length().every,
                   .now = session.simulation().time(),
                   .step = session.simulation().steps(),
                   .isFinished = session.runner.schedule().finished() && files.failure().empty(),
                   .series = {fromSnapshot(request.series.log), request.series.quantities,
                              fromSnapshot(request.series.trajectory), files.place()},
                   .checkpoints = request.checkpoints,
                   .contacts = fromSnapshot(request.contacts)};
  record.length.resumed = session.runner.schedule().place();
  return record;
}

Request resumed(Request request, const Scene& scene) {
  if (scene.snapshot && !scene.snapshot->run.empty())
    carryOn(request, inContext(request.load.string(), [&] { return parseRunRecord(scene.snapshot->run); }));
  if ((request.length.time == never) == (request.length.steps == UINT64_MAX)) throw Error(needsLength);
  return request;
}

void tellWhichGrow(const SeriesRequest& series) {
  for (const auto& [path, mark] :
       {std::pair(series.log, series.from.log), std::pair(series.trajectory, series.from.trajectory)}) {
    std::error_code ignored;
    if (mark.size > 0)
      tell("Carrying on {}{}\n", onOneLine(path.string()),
           file_size(path, ignored) > mark.size ? "; what it had beyond the snapshot is written anew" : "");
  }
}

}  // namespace balls
