#include "cli/outputs.hpp"

#include "cli/progress_bar.hpp"
#include "cli/resumption.hpp"
#include "io/output_paths.hpp"
#include "io/snapshot.hpp"

namespace balls {

void requireSoundOutputs(const Request& request, const Scene& scene,
                         std::vector<std::filesystem::path> more) {
  const std::filesystem::path& screenshot = request.window.screenshot;
  std::vector<std::filesystem::path> outputs =
      EventRequest{request.event, {}, request.command == "run"}.paths();
  outputs.insert(outputs.end(), {screenshot, request.series.log, request.series.trajectory, request.output});
  outputs.insert(outputs.end(), more.begin(), more.end());
  // A snapshot may take the place of the one that it carries on from.
  const bool advancesInPlace = isSnapshotPath(request.save) && isSameFile(request.save, request.load);
  if (!advancesInPlace) outputs.push_back(request.save);
  requireApart(outputs, inputsOf(request, scene));
  std::error_code ignored;
  for (const std::filesystem::path& output : outputs) {
    if (is_regular_file(symlink_status(output, ignored)) && equivalent(output, "/dev/stdout", ignored))
      throw Error("two outputs are both named {}, for the result goes there too. Give each its own",
                  output.string());
  }

  request.series.check(request.length.every);
  requireFittingEnding(request.save, Output::save);
  requireFittingEnding(screenshot, Output::screenshot);
  for (const std::filesystem::path& path : {request.save, screenshot, request.output}) requireWritable(path);
  if (!advancesInPlace) requireNoUnfinishedRun(request.save);
  if (!request.checkpoints.isSet()) return;
  if (!isSnapshotPath(request.save))
    throw Error("--checkpoint-every needs --save FILE.npz, to say where they go");
  if (!request.event.empty())
    throw Error("a checkpoint does not hold the histories of --event. Leave out that, or --checkpoint-every");
}

bool hasOutputs(const Request& request) {
  return request.json || !request.save.empty() || !request.series.log.empty() ||
         !request.series.trajectory.empty() || !request.event.empty() || !request.window.screenshot.empty();
}

void Outputs::save(const Session& session) const {
  const bool hasRecord = request_->command == "run" && isSnapshotPath(request_->save);
  session.save(request_->save, hasRecord ? runRecordText(recordOf(*request_, session, *this)) : "");
}

// The series reach the disk first, so that no checkpoint speaks of rows that a power cut has taken.
void Outputs::checkpointIfDue(const Session& session) {
  const CheckpointInterval interval = request_->checkpoints;
  const auto now = [&] { return interval.isReal ? clock_.seconds() : session.simulation().time(); };
  if (!interval.isSet() || now() < nextCheckpoint_) return;
  commit();
  save(session);
  nextCheckpoint_ = (std::floor(now() / interval.seconds) + 1) * interval.seconds;
}

void Outputs::finish(const Session& session, Failures& failures) {
  failures.attempt([&] {
    commit();
    if (!failure().empty()) throw Error("{}", failure());
  });
  if (!request_->save.empty()) failures.attempt([&] { save(session); });
}

void printWarnings(Simulation& simulation) {
  for (const Warning& warning : simulation.faults().takeNew())
    tell("{}balls: warning: {}\n", stderrIsTerminal() ? "\r\033[K" : "", warning.message);
}

void runWithProgress(Session& session, const std::function<void()>& between) {
  const Schedule& schedule = session.schedule();
  Simulation& simulation = session.simulation();
  ProgressBar bar;
  for (bool done = false; !done;) {
    between();
    session.runOn(0.2);
    printWarnings(simulation);
    done = schedule.finished() || interrupted();
    bar.show(schedule.progress(),
             fmt::format("t = {:.6g} s, {} steps", simulation.time(), withCommas(simulation.steps())), done);
  }
}

Json traceWithProgress(EventRun& events, const std::vector<Component>& components, bool heedsInterrupt,
                       std::optional<std::uint64_t> rayCount) {
  ProgressBar bar;
  const auto goesOn = [&](std::uint64_t traced, std::uint64_t total) {
    setWorkAtStake(true);
    const bool stops = heedsInterrupt && interrupted() && traced < total;
    bar.show(static_cast<double>(traced) / static_cast<double>(total), withCommas(traced) + " rays",
             stops || traced == total);
    if (stops) tell("Interrupted: these are the totals so far, and no event is written\n");
    return !stops;
  };
  Json report = events.finish(components, goesOn, rayCount);
  for (const Json& warning : report["warnings"])
    tell("balls: warning: {}\n", warning["message"].get<std::string>());
  return report;
}

}  // namespace balls
