#include "cli/outputs.hpp"

#include <set>

#include "cli/progress_bar.hpp"
#include "core/parse.hpp"
#include "io/series.hpp"

namespace balls {

Outputs::Outputs(const Request& request) : request_(&request) {
  std::set<std::filesystem::path> seen;
  for (const auto& path :
       {request.save, request.window.screenshot, request.log, request.trajectory, request.output}) {
    if (path.empty()) continue;
    if (!seen.insert(path.lexically_normal()).second)
      throw Error("two outputs are both named {}. Give each its own", path.string());
    requireWritable(path);
  }
  if (request.length.every < never && request.log.empty() && request.trajectory.empty()) {
    throw Error("--every needs --log or --trajectory, to say what to write");
  }
  if (!request.log.empty()) log_.emplace(request.log).write(sampleCsvHeader());
  if (!request.trajectory.empty()) trajectory_.emplace(request.trajectory);
}

RunLength Outputs::runLength() {
  RunLength length = request_->length;
  if (!log_ && !trajectory_) return length;
  if (length.every == never) length.every = length.time > 0 && length.time < never ? length.time / 100 : 0.1;
  length.sample = [this](Simulation& simulation, double time) { sample(simulation, time); };
  return length;
}

void Outputs::sample(Simulation& simulation, double time) {
  const Measurements now = simulation.measure();
  if (log_)
    log_->write(sampleCsvRow(sampleBetween(std::exchange(last_, now), now, simulation.settings(), time)));
  if (trajectory_) writeXyzFrame(*trajectory_, simulation.settings(), simulation.balls(), time);
}

void Outputs::finish(const Session& session) {
  if (!request_->save.empty()) session.save(request_->save);
  if (log_) log_->commit();
  if (trajectory_) trajectory_->commit();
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

}  // namespace balls
