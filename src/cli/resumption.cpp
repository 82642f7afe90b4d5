#include "cli/resumption.hpp"

#include "io/files.hpp"
#include "io/output_paths.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr const char* needsLength = "`balls run` needs one of --time T and --steps K, to say when to stop";

// A snapshot from elsewhere must not be able to choose any file to write over.
fs::path takenOver(const fs::path& recorded, const fs::path& snapshot, const char* flag) {
  if (recorded.empty()) return {};
  const bool isNear = !recorded.has_root_path() && std::ranges::none_of(recorded, [](const fs::path& part) {
    return part.string().starts_with('.');
  });
  fs::path path = (snapshot.parent_path() / recorded).lexically_normal();
  if (!isNear)
    throw Error("the run also wrote {1}, outside the snapshot's folder. Add {0} {1} to carry it on", flag,
                path.string());
  return path;
}

void takeOver(Request& request, const RunRecord& record) {
  SeriesRequest& series = request.series;
  if (series.log.empty()) series.log = takenOver(record.series.log, request.load, "--log");
  if (series.trajectory.empty())
    series.trajectory = takenOver(record.series.trajectory, request.load, "--trajectory");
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

// Where to carry a file on from: its mark, or else its start.
FileMark markFor(const fs::path& path, const fs::path& recorded, const FileMark& mark, bool mustMatch,
                 const char* flag) {
  if (path.empty() || mark.size == 0) return {};
  if (mark.isIn(path)) return mark;
  if (mustMatch && isSameFile(path, recorded))
    throw Error(
        "{} is missing, or is not as the saved run left it. Put it back, or give the rest a new name with {}",
        path.string(), flag);
  return {};
}

void prepareFile(const fs::path& path, const FileMark& mark) {
  std::error_code failure;
  const std::uintmax_t size = file_size(path, failure);
  if (failure || size == 0) return;
  if (mark.size > 0)
    return tell("Carrying on {}{}\n", path.string(),
                size > mark.size ? "; what it had beyond the snapshot is written anew" : "");
  const fs::path aside =
      unusedFileName(fs::path(path).replace_extension().string(), path.extension().string());
  if (!is_symlink(path, failure)) rename(path, aside, failure);
  if (failure) throw Error("cannot move the earlier {} aside: {}", path.string(), failure.message());
  if (!exists(aside, failure)) return;
  tell("balls: warning: this run cannot add to {}, so the earlier file is now {}\n", path.string(),
       aside.string());
}

// Puts the next sample on the first multiple of `every` that is still to come.
void keepRhythm(SchedulePlace& place, const RunRecord& record, double every) {
  const double last = place.samples > 0 ? static_cast<double>(place.samples - 1) * record.every : -every;
  const double next = std::max(std::floor(last / every + 1e-9) + 1,
                               std::ceil((record.now - place.firstSample) / every - 1e-9));
  if (every != record.every) place.samples = static_cast<std::uint64_t>(std::clamp(next, 0.0, 1e18));
}

void findMarks(Request& request, const RunRecord& record, bool isSameRun) {
  SeriesRequest& series = request.series;
  const bool isTakenOver = !request.length.ends();
  const fs::path folder = request.load.parent_path();
  const SeriesPlace& old = record.series.from;
  series.from.log = markFor(series.log, folder / record.series.log, old.log, isTakenOver, "--log");
  series.from.trajectory = markFor(series.trajectory, folder / record.series.trajectory, old.trajectory,
                                   isTakenOver, "--trajectory");
  const bool logGrows = series.from.log.size > 0;
  if (logGrows && !series.quantities.empty() && series.quantities != record.series.quantities)
    throw Error("{} has other columns. Leave out --quantities, or give the log a new name",
                series.log.string());
  if (logGrows || (isTakenOver && series.quantities.empty() && !series.log.empty()))
    series.quantities = record.series.quantities;
  if (logGrows || isSameRun) series.from.last = old.last;
}

void finishRun(Request& request, const RunRecord& record) {
  RunLength& length = request.length;
  const double every = std::exchange(length, record.length).every;
  if (request.series.log.empty() && request.series.trajectory.empty()) {
    length.every = every;
    return;
  }
  length.every = every < never ? every : record.every < never ? record.every : usualInterval(length);
  keepRhythm(*length.resumed, record, length.every);
}

void extendSeries(RunLength& length, const RunRecord& record) {
  const SchedulePlace& old = *record.length.resumed;
  SchedulePlace& place = length.resumed.emplace(
      SchedulePlace{record.now, record.now, record.step, old.firstSample, old.samples});
  if (length.every == never) length.every = record.length.every;
  if (length.every < never) return keepRhythm(place, record, length.every);
  // The usual interval is a share of this stretch, and so counts from its start.
  const double last = old.firstSample + (static_cast<double>(old.samples) - 1) * record.every;
  place.firstSample = record.now;
  place.samples = last > record.now - 1e-9 * record.every ? 1 : 0;
}

// A length of its own takes over none of the outputs, which those of a long run may not expect.
void warnOfOutputsLeftOut(const Request& request, const RunRecord& record) {
  if (record.isFinished && !record.checkpoints.isSet()) return;
  Names flags;
  if (!record.series.log.empty() && request.series.log.empty()) flags.emplace_back("--log");
  if (!record.series.trajectory.empty() && request.series.trajectory.empty())
    flags.emplace_back("--trajectory");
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
  findMarks(request, record, isSameRun);
  if (isSameRun) {
    finishRun(request, record);
  } else if (request.series.from.log.size + request.series.from.trajectory.size > 0) {
    extendSeries(length, record);
  }
}

}  // namespace

RunRecord recordOf(const Request& request, const Session& session, const SeriesFiles& files) {
  const auto fromSnapshot = [&](const fs::path& path) {
    std::error_code ignored;
    const bool isFile = !path.empty() && !is_other(path, ignored);
    return isFile ? proximate(absolute(path, ignored), absolute(request.save, ignored).parent_path(), ignored)
                  : fs::path();
  };
  RunRecord record{.length = request.length,
                   .every = session.length().every,
                   .now = session.simulation().time(),
                   .step = session.simulation().steps(),
                   .isFinished = session.schedule().finished() && files.failure().empty(),
                   .series = {fromSnapshot(request.series.log), request.series.quantities,
                              fromSnapshot(request.series.trajectory), files.place()},
                   .checkpoints = request.checkpoints};
  record.length.resumed = session.schedule().place();
  return record;
}

Request resumed(Request request, const Scene& scene) {
  if (scene.snapshot && !scene.snapshot->run.empty())
    carryOn(request, inContext(request.load.string(), [&] { return parseRunRecord(scene.snapshot->run); }));
  if ((request.length.time == never) == (request.length.steps == UINT64_MAX)) throw Error(needsLength);
  return request;
}

std::string commandThatFinishes(const fs::path& snapshot) {
  const std::string name = snapshot.generic_string();
  if (name.find_first_of(" \t\n!\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return "balls run " + name;
  std::string command = "balls run '";
  for (const char letter : name) command += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return command + "'";
}

void requireNoUnfinishedRun(const fs::path& save) {
  if (!isSnapshotPath(save)) return;
  RunRecord record;
  try {
    record = parseRunRecord(readSnapshotRun(save));
  } catch (const Error&) {
    return;  // there is nothing that could be finished
  }
  if (record.checkpoints.isSet() && !record.isFinished)
    throw Error(
        "{0} is the checkpoint of an unfinished run, at t = {1:.6g} s. `{2}` finishes it. To start "
        "again, delete it or save under another name",
        save.string(), record.now, commandThatFinishes(save));
}

void prepareSeries(const SeriesRequest& series) {
  prepareFile(series.log, series.from.log);
  prepareFile(series.trajectory, series.from.trajectory);
}

}  // namespace balls
