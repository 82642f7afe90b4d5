#include "run/series_files.hpp"

#include <set>

#include "engine/storage/columns.hpp"
#include "io/files.hpp"
#include "io/frames/xyz.hpp"
#include "io/tables/series.hpp"
#include "model/matter/group_list.hpp"

namespace balls {
namespace {

BallFrame frameOf(const Simulation& simulation, double time) {
  const System& system = simulation.system();
  BallFrame frame{.balls = system.balls(),
                  .size = system.settings.size,
                  .boundary = system.settings.boundary,
                  .images = readImages(system.state),
                  .time = time,
                  .step = simulation.steps()};
  const GroupList groups(system.stepper.kinds.matter, system.emitters.list(), frame.balls);
  frame.groups = groups.names();
  for (Ball& ball : frame.balls) ball.group = groupIndex(groups.indexOf(ball.group));
  return frame;
}

}  // namespace

void requireSeparateOutputs(std::initializer_list<std::filesystem::path> paths) {
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& path : paths) {
    if (path.empty()) continue;
    if (!seen.insert(path.lexically_normal()).second)
      throw Error("two outputs are both named {}. Give each its own", path.string());
    requireWritable(path);
  }
}

SeriesFiles::SeriesFiles(SeriesRequest request, double every) : request_(std::move(request)) {
  requireSeparateOutputs({request_.log, request_.trajectory});
  if (every < never && request_.log.empty() && request_.trajectory.empty())
    throw Error("--every needs --log or --trajectory, to say what to write");
  if (!request_.quantities.empty() && request_.log.empty())
    throw Error("--quantities needs --log, to say where they go");
  if (!request_.log.empty()) log_.emplace(request_.log);
  if (isGsdPath(request_.trajectory)) {
    gsd_.emplace(request_.trajectory);
  } else if (!request_.trajectory.empty()) {
    xyz_.emplace(request_.trajectory);
  }
}

RunLength SeriesFiles::sampled(RunLength length, const Scene& scene) {
  first_ = {.name = scene.name, .instruments = scene.instruments};
  if (!log_ && request_.trajectory.empty()) return length;
  if (length.every == never) length.every = length.time > 0 && length.time < never ? length.time / 100 : 0.1;
  length.sample = [this](Simulation& simulation, double time) { sample(simulation, time); };
  return length;
}

void SeriesFiles::follow(const Session& session) {
  session_ = &session;
  beginLog(session.simulation());
}

void SeriesFiles::beginLog(Simulation& simulation) {
  if (!log_ || std::exchange(hasHeader_, true)) return;
  std::vector<std::string>& keys = request_.quantities;
  if (keys.empty()) return log_->write(sampleCsvHeader());
  keys.insert(keys.begin(), "time");
  keys = resolveQuantities(simulation, scene().instruments, keys);
  std::vector<std::string> cells(keys.size());
  std::ranges::transform(keys, cells.begin(), [](const std::string& key) { return csvHeading(key); });
  log_->write(fmt::format("{}\n", fmt::join(cells, ",")));
}

std::string SeriesFiles::quantityRow(Simulation& simulation, const Sample& sample) {
  const std::vector<Measured> all =
      QuantityMeter().read(simulation, scene().instruments, sample, request_.quantities);
  std::string row = fmt::format("{:.12g}", sample.time);
  for (const std::string& key : std::span(request_.quantities).subspan(1)) {
    const Measured* found = findQuantity(all, key);
    row += found != nullptr && std::isfinite(found->value) ? fmt::format(",{:.10g}", found->value) : ",";
  }
  return row + "\n";
}

void SeriesFiles::sample(Simulation& simulation, double time) {
  if (log_) {
    beginLog(simulation);
    const Measurements now = simulation.measure();
    const Sample since = sampleBetween(std::exchange(last_, now), now, simulation.settings(), time);
    log_->write(request_.quantities.empty() ? sampleCsvRow(since) : quantityRow(simulation, since));
  }
  if (!xyz_ && !gsd_) return;
  simulation.countImages();
  const Provenance provenance{scene().name, simulation.settings().seed,
                              simulation.system().device->info().name};
  if (xyz_) writeXyzFrame(*xyz_, frameOf(simulation, time), provenance);
  if (gsd_) gsd_->add(frameOf(simulation, time), provenance);
}

void SeriesFiles::finish() {
  if (log_) log_->commit();
  if (xyz_) xyz_->commit();
}

}  // namespace balls
