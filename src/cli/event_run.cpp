#include "cli/event_run.hpp"

#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

// With --steps the end is not known, and the step may grow several times over.
double lastTime(const Simulation& simulation, const RunLength& length) {
  const double step = simulation.settings().dt.value_or(16 * simulation.timeStep());
  return 1.0001 *
         (simulation.time() +
          std::max(simulation.timeStep(), std::min(length.time, step * static_cast<double>(length.steps))));
}

}  // namespace

EventRun::EventRun(const Request& request, const Scene& scene, Device& device)
    : request_(&request), settings_(scene.settings), optics_(scene.optics), device_(&device) {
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
  double rows = simulation.system().state.nextId();
  for (const Emitter& emitter : simulation.system().emitters.list()) {
    if (length.time < never)
      rows += std::min(emitter.rate * length.time, static_cast<double>(emitter.count.value_or(maxBalls)));
  }
  if (writesBalls()) requireRoomFor(static_cast<std::uint64_t>(rows) + optics_.rayCount());
  balls_.emplace(simulation, optics_, writesBalls() ? records() : 0, lastTime(simulation, length));
}

Json EventRun::finish(const std::vector<Component>& components, std::optional<std::uint64_t> rayCount) {
  Gensteps gensteps(optics_);
  if (balls_) {
    balls_->catchUp();
    gensteps.append(std::exchange(balls_->light(), {}));
  }
  if (rayCount && optics_.sources.empty()) {
    if (gensteps.rayCount() == 0 && *rayCount > 0)
      throw Error("the balls made no light to share the count among. Give them more --time");
    gensteps.setRayCount(*rayCount);
  }
  requireRoomFor(gensteps.rayCount());

  RayRun run(*device_, settings_, components, optics_, gensteps, request_->trace);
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
    EventWriter writer(request_->trace.hitMask, optics_.bounces);
    writer.write(request_->event, run.event(), gensteps.steps(), gensteps.nopsteps());
    if (balls_ && writesBalls())
      writer.write(request_->event / "balls", balls_->event(), balls_->births(), {});
    writer.commit();
  }
  const Json histories = historyReport(run.histories());
  return {{"rays", run.traced()},
          {"gensteps", gensteps.steps().size()},
          {"hits", run.hits()},
          {"hit_mask", maskLabel(request_->trace.hitMask)},
          {"truncated", run.tracer().truncated()},
          {"rays_per_second", run.traced() > 0 ? static_cast<double>(run.traced()) / seconds : 0},
          {"device", device_->info().name},
          {"components", componentReports(components, run.tracer().readings())},
          {"distinct_histories", histories["distinct_histories"]},
          {"histories", histories["histories"]}};
}

}  // namespace balls
