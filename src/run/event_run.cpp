#include "run/event_run.hpp"

#include "core/stopwatch.hpp"
#include "engine/emitters.hpp"
#include "io/scene_writer.hpp"
#include "session/edits/design.hpp"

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

std::vector<std::filesystem::path> EventRequest::paths() const {
  if (folder.empty()) return {};
  std::vector<std::filesystem::path> all = eventFiles(folder);
  all.push_back(folder);
  if (writesBalls) std::ranges::copy(eventFiles(folder / "balls"), std::back_inserter(all));
  return all;
}

std::optional<RunLength> lengthBeforeTrace(const Scene& scene, RunLength asked) {
  if (!scene.optics.hasRays())
    throw Error(
        "'{}' has no [[sources]], and its balls make no light. Try rainbow, or `balls run --event DIR` for "
        "the balls' histories",
        scene.name);
  if (!scene.optics.ballsMakeLight()) {
    if (!asked.ends() && asked.warmup == 0) return {};
    throw Error("--time, --steps and --warmup are for balls that make light, and '{}' has none", scene.name);
  }
  if (!asked.ends()) asked.time = scene.optics.ballTime;
  return asked;
}

EventRun::EventRun(EventRequest request, const Scene& scene, Device& device)
    : request_(std::move(request)),
      settings_(scene.settings),
      optics_(scene.optics),
      provenance_{scene.name, scene.settings.seed, device.info().name},
      sceneText_(request_.folder.empty() ? "" : sceneToToml(Design(scene).scene)),
      device_(&device) {
  request_.trace.keep = !request_.folder.empty();
  if (request_.trace.records && request_.folder.empty())
    throw Error("--records needs --event DIR, to say where they go");
  requireRoomFor(scene.optics.rayCount() + (request_.writesBalls ? scene.count() : 0));
  if (request_.writesBalls && !request_.folder.empty()) prepareEventFolder(request_.folder / "balls", 0);
}

void EventRun::requireRoomFor(std::uint64_t rows) const {
  if (request_.folder.empty()) return;
  requireEventRoom(*device_, rows, records());
  prepareEventFolder(request_.folder, eventBytes(rows, records()));
}

void EventRun::watch(Simulation& simulation, const RunLength& length) {
  double rows = simulation.nextId();
  for (const Emitter& emitter : simulation.emitters().list()) {
    if (length.time < never)
      rows += std::min(emitter.rate * length.time, static_cast<double>(emitter.count.value_or(maxBalls)));
  }
  if (request_.writesBalls) requireRoomFor(static_cast<std::uint64_t>(rows) + optics_.rayCount());
  balls_.emplace(simulation, optics_, request_.writesBalls ? records() : 0, lastTime(simulation, length));
}

std::map<std::string, std::string> EventRun::notes(const Event& event, std::size_t gensteps,
                                                   std::span<const Component> components) const {
  std::vector<std::string> materials{"vacuum"}, names;
  for (const Material& material : optics_.materials) materials.push_back(material.name);
  names.reserve(components.size());
  for (const Component& own : components) names.push_back(own.nameAt(names.size()));

  // The keys with capitals, and `mode`, are Opticks'.
  Json parameters = provenanceReport(provenance_);
  parameters.update({{"mode", "COMPUTE_MODE"},
                     {"Note", ""},
                     {"NumGensteps", gensteps},
                     {"NumPhotons", event.rows()},
                     {"NumRecords", std::uint64_t{event.rows()} * event.domain.records},
                     {"BounceMax", optics_.bounces},
                     {"RecordMax", event.domain.records},
                     {"hit_mask", maskLabel(request_.trace.hitMask)},
                     {"materials", materials},
                     {"components", names},
                     {"scene_text", sceneText_}});
  std::ranges::transform(materials, materials.begin(), onOneLine);
  // -1 is what Opticks gives for a time that was not taken.
  return {{"parameters.json", jsonText(parameters) + "\n"},
          {"DeltaTime.ini", "OPropagator::launch_0=-1\n"},
          {"OpticksEvent_launch.ini", "launch001=-1\n"},
          {"GMaterialLib.txt", fmt::format("{}\n", fmt::join(materials, "\n"))}};
}

void EventRun::write(const RayRun& run, const Gensteps& gensteps, std::span<const Component> components) {
  EventWriter writer(request_.trace.hitMask, optics_.bounces);
  const auto put = [&](const std::filesystem::path& folder, const Event& event,
                       std::span<const layout::Genstep> steps, std::span<const Nopstep> points) {
    writer.write(folder, event, steps, points);
    for (const auto& [name, text] : notes(event, steps.size(), components))
      writer.writeText(folder / name, text);
  };
  put(request_.folder, run.event(), gensteps.steps(), gensteps.nopsteps());
  if (balls_ && request_.writesBalls) put(request_.folder / "balls", balls_->event(), balls_->births(), {});
  writer.commit();
}

Json EventRun::finish(const std::vector<Component>& components, const GoesOn& goesOn,
                      std::optional<std::uint64_t> rayCount) {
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

  RayRun run(*device_, settings_, components, optics_, gensteps, request_.trace);
  const Stopwatch watch;
  bool isWanted = true;
  const auto ask = [&] { return isWanted = isWanted && goesOn(run.traced(), gensteps.rayCount()); };
  while (isWanted && !run.finished()) {
    run.traceChunk(ask);
    ask();
  }
  const double seconds = watch.seconds();
  if (!request_.folder.empty() && run.finished()) write(run, gensteps, components);

  Json warnings = Json::array();
  if (const std::uint64_t clipped = run.tracer().clipped(); clipped > 0)
    warnings.push_back(
        {{"kind", "wavelength"},
         {"message",
          fmt::format(
              "{} rays had a wavelength that a record cannot hold, so rx.npy has the nearest from 60 to "
              "820 nm, or from 0.6 to 8.2 Å for a neutron. ox.npy has the last one exactly",
              withCommas(clipped))}});
  if (const std::uint64_t truncated = run.tracer().truncated(); truncated > 0)
    warnings.push_back({{"kind", "truncated"},
                        {"message", fmt::format("{} rays were still going after {} steps, and were stopped. "
                                                "They may be trapped; if not, raise rays.bounces",
                                                withCommas(truncated), withCommas(optics_.bounces))}});
  const Json histories = historyReport(run.histories());
  Json report = provenanceReport(provenance_);
  report.update({{"rays", run.traced()},
                 {"gensteps", gensteps.steps().size()},
                 {"hits", run.hits()},
                 {"hit_mask", maskLabel(request_.trace.hitMask)},
                 {"truncated", run.tracer().truncated()},
                 {"rays_per_second", run.traced() > 0 ? static_cast<double>(run.traced()) / seconds : 0},
                 {"warnings", warnings},
                 {"components", componentReports(components, run.tracer().readings())},
                 {"distinct_histories", histories["distinct_histories"]},
                 {"histories", histories["histories"]}});
  return report;
}

}  // namespace balls
