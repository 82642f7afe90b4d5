#include "cli/outputs.hpp"

#include "cli/progress_bar.hpp"

namespace balls {
namespace {

const SeriesRequest& checkedSeries(const Request& request) {
  const SeriesRequest& series = request.series;
  requireSeparateOutputs(
      {request.save, request.window.screenshot, series.log, series.trajectory, request.output});
  std::error_code ignored;
  if (equivalent(request.load, series.trajectory, ignored))
    throw Error("the trajectory would replace {}, which is being loaded. Give it another name",
                request.load.string());
  return series;
}

}  // namespace

Outputs::Outputs(const Request& request)
    : SeriesFiles(checkedSeries(request), request.length.every), save_(request.save) {}

void Outputs::finish(const Session& session) {
  if (!save_.empty()) session.save(save_);
  SeriesFiles::finish();
}

void printWarnings(Simulation& simulation) {
  for (const Warning& warning : simulation.faults().takeNew())
    fmt::print(stderr, "{}balls: warning: {}\n", stderrIsTerminal() ? "\r\033[K" : "", warning.message);
}

void runWithProgress(Session& session) {
  const Schedule& schedule = session.schedule();
  Simulation& simulation = session.simulation();
  ProgressBar bar;
  for (bool done = false; !done;) {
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
    const bool stops = heedsInterrupt && interrupted() && traced < total;
    bar.show(static_cast<double>(traced) / static_cast<double>(total), withCommas(traced) + " rays",
             stops || traced == total);
    if (stops) fmt::print(stderr, "Interrupted: these are the totals so far, and no event is written\n");
    return !stops;
  };
  Json report = events.finish(components, goesOn, rayCount);
  for (const Json& warning : report["warnings"])
    fmt::print(stderr, "balls: warning: {}\n", warning["message"].get<std::string>());
  return report;
}

}  // namespace balls
