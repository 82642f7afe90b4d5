#include "cli/outputs.hpp"

#include "cli/progress_bar.hpp"
#include "cli/resumption.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/snapshot.hpp"
#include "run/contact_file.hpp"
#include "run/event_run.hpp"
#include "session/saving.hpp"

namespace balls {

OutputClaim claimOutputs(const Request& request, const Scene& scene,
                         std::vector<std::filesystem::path> more) {
  request.series.check(request.length.every);
  requireFittingEnding(request.window.screenshot, Output::screenshot);
  requireFittingEnding(request.contacts, Output::contacts);
  if (request.checkpoints.isSet() && !isSnapshotPath(request.save))
    throw Error("--checkpoint-every needs --save FILE.npz, to say where they go");
  if (request.checkpoints.isSet() && !request.event.empty())
    throw Error("a checkpoint does not hold the histories of --event. Leave out that, or --checkpoint-every");
  more.insert(more.end(), {request.window.screenshot, request.output, request.contacts});
  return {{request.save, request.series, {request.event, {}, request.command == "run"}, std::move(more)},
          {inputsOf(request, scene), request.load}};
}

void printWarning(const std::string& warning) {
  clearProgressLine();
  tell("balls: warning: {}\n", warning);
}

bool hasOutputs(const Request& request) {
  return request.json || !request.save.empty() || request.series.hasFiles() || !request.event.empty() ||
         !request.contacts.empty() || !request.window.screenshot.empty();
}

void Outputs::save(const Session& session) const {
  const bool hasRecord = request_->command == "run" && isSnapshotPath(request_->save);
  savePresent(session, request_->save, printWarning,
              hasRecord ? runRecordText(recordOf(*request_, session, *this)) : "");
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
  // Before the snapshot, which says that the run has finished.
  if (!request_->contacts.empty())
    failures.attempt([&] { writeContacts(request_->contacts, listContacts(session.simulation())); });
  if (!request_->save.empty()) failures.attempt([&] { save(session); });
}

void printWarnings(Simulation& simulation) {
  for (const Warning& warning : simulation.takeNewWarnings()) printWarning(warning.message);
}

void runWithProgress(Session& session, const std::function<void()>& between) {
  const Schedule& schedule = session.runner.schedule();
  Simulation& simulation = session.simulation();
  ProgressBar bar;
  for (bool done = false; !done;) {
    between();
    session.runner.advance({.budget = 0.2});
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
  for (const Json& warning : report["warnings"]) printWarning(warning["message"]);
  return report;
}

}  // namespace balls
