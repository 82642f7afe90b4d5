#include "cli/event_run.hpp"

#include "cli/history_table.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

Json rayComponentReports(const std::vector<Component>& components, const std::vector<RayReading>& readings) {
  Json reports = Json::array();
  for (const RayReading& reading : readings) {
    const Component& component = components[reports.size()];
    Json report =
        componentReport(component, reports.size(), reading.hits, reading.absorbed, reading.detected);
    if (component.histogram.bins > 0) {
      const auto inner = [](const std::vector<double>& all) {
        return std::vector(all.begin() + 1, all.end() - 1);
      };
      report["histogram"] =
          histogramReport(component.histogram, inner(reading.weights), inner(reading.errors),
                          reading.weights.front(), reading.weights.back());
    }
    reports.push_back(report);
  }
  return reports;
}

// With --steps the end is not known, and the step may grow several times over.
double lastTime(const Simulation& simulation, const RunLength& length) {
  const double step = simulation.settings().dt > 0 ? simulation.settings().dt : 16 * simulation.timeStep();
  return 1.0001 *
         (simulation.time() +
          std::max(simulation.timeStep(), std::min(length.time, step * static_cast<double>(length.steps))));
}

}  // namespace

EventRun::EventRun(const Request& request, const Scene& scene, Device& device)
    : request_(&request), scene_(&scene), device_(&device) {
  if (request.trace.records && request.event.empty())
    throw Error("--records needs --event DIR, to say where they go");
  requireRoomFor(scene.optics.rayCount() + (writesBalls() ? scene.count() : 0));
}

void EventRun::requireRoomFor(std::uint64_t rows) const {
  if (request_->event.empty()) return;
  requireEventRoom(*device_, rows, records());
  prepareEventFolder(request_->event, eventBytes(rows, records()));
}

void EventRun::watch(Simulation& simulation, const RunLength& length) {
  double rows = simulation.state().nextId();
  for (const Emitter& emitter : simulation.apparatus().emitters) {
    if (length.time < never)
      rows += std::min(emitter.rate * length.time, static_cast<double>(emitter.count.value_or(maxBalls)));
  }
  if (writesBalls()) requireRoomFor(static_cast<std::uint64_t>(rows) + scene_->optics.rayCount());
  balls_.emplace(simulation, scene_->optics, writesBalls() ? records() : 0, lastTime(simulation, length));
}

Json EventRun::finish(const std::vector<Component>& components, std::optional<std::uint64_t> rayCount) {
  const Optics& optics = scene_->optics;
  Gensteps gensteps;
  gensteps.addSources(optics);
  if (balls_) {
    balls_->catchUp();
    gensteps.append(std::exchange(balls_->light(), {}));
  }
  if (rayCount && optics.sources.empty()) {
    if (gensteps.rayCount() == 0 && *rayCount > 0)
      throw Error("the balls made no light to share the count among. Give them more --time");
    gensteps.setRayCount(*rayCount);
  }
  requireRoomFor(gensteps.rayCount());

  RayRun run(*device_, scene_->settings, components, optics, gensteps, request_->trace);
  ProgressBar bar;
  const Stopwatch watch;
  // After Ctrl+C a run still saves all that it has, whereas a trace has no use for half an event.
  for (bool done = run.finished(); !done;) {
    run.traceChunk();
    done = run.finished() || (interrupted() && !writesBalls());
    bar.show(static_cast<double>(run.traced()) / static_cast<double>(gensteps.rayCount()),
             withCommas(run.traced()) + " rays", done);
  }
  const double seconds = watch.seconds();
  if (!run.finished())
    fmt::print(stderr, "Interrupted: these are the totals so far, and no event is written\n");

  if (!request_->event.empty() && run.finished()) {
    EventWriter writer(request_->trace.hitMask, optics.bounces);
    writer.write(request_->event, run.event(), gensteps.steps(), gensteps.nopsteps());
    if (balls_ && writesBalls())
      writer.write(request_->event / "balls", balls_->event(), balls_->births(), {});
    writer.commit();
  }
  const HistoryCounts& histories = run.histories();
  return {{"rays", run.traced()},
          {"gensteps", gensteps.steps().size()},
          {"hits", run.hits()},
          {"hit_mask", maskLabel(request_->trace.hitMask)},
          {"truncated", run.tracer().truncated()},
          {"rays_per_second", run.traced() > 0 ? static_cast<double>(run.traced()) / seconds : 0},
          {"device", device_->info().name},
          {"components", rayComponentReports(components, run.tracer().readings())},
          {"distinct_histories", histories.size()},
          {"histories", historyTable(histories)}};
}

}  // namespace balls
