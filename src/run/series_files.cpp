#include "run/series_files.hpp"

#include "compute/device.hpp"
#include "io/tables/series.hpp"
#include "setup/ids/named_balls.hpp"
#include "setup/present_frame.hpp"

namespace balls {

void SeriesRequest::check(double every) const {
  if (every < never && !hasFiles()) throw Error("--every needs --log or --trajectory, to say what to write");
  if (!quantities.empty() && log.empty()) throw Error("--quantities needs --log, to say where they go");
}

SeriesFiles::SeriesFiles(SeriesRequest request, Warn warn)
    : request_(std::move(request)),
      warn_(std::move(warn)),
      place_(request_.from),
      last_(place_.last),
      meter_(place_.impulses) {
  if (!request_.trajectory.empty()) trajectory_.emplace(request_.trajectory, place_.trajectory);
  if (!request_.log.empty()) log_.emplace(request_.log, place_.log);
}

RunLength SeriesFiles::sampled(RunLength length, const Scene& scene) {
  first_ = {.name = scene.name, .instruments = scene.instruments};
  makesMoreBalls_ = makesMoreBalls(scene);
  if (!log_ && !trajectory_) return length;
  if (length.every == never) length.every = usualInterval(length);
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
  std::string header = sampleCsvHeader();
  if (!keys.empty()) {
    keys.insert(keys.begin(), "time");
    keys = resolveQuantities(simulation, scene().instruments, keys);
    if (!makesMoreBalls_) requireBallsSoFar(simulation, keys);
    std::vector<std::string> cells(keys.size());
    std::ranges::transform(keys, cells.begin(), [](const std::string& key) { return csvHeading(key); });
    header = fmt::format("{}\n", fmt::join(cells, ","));
  }
  if (place_.log.size == 0) log_->append(header);
}

std::string SeriesFiles::quantityRow(Simulation& simulation, const Sample& sample) {
  const std::vector<Measured> all = meter_.read(simulation, scene().instruments, sample, request_.quantities);
  std::string row = fmt::format("{:.12g}", sample.time);
  for (const Measured* found : findQuantities(all, std::span(request_.quantities).subspan(1))) {
    row += found != nullptr && std::isfinite(found->value) ? fmt::format(",{:.10g}", found->value) : ",";
  }
  return row + "\n";
}

void SeriesFiles::makeWay() {
  if (!request_.keepsEarlier) return;
  for (const auto& [path, mark] : {std::pair(request_.log, request_.from.log),
                                   std::pair(request_.trajectory, request_.from.trajectory)}) {
    std::error_code failure;
    if (mark.size > 0 || file_size(path, failure) == 0 || failure || equivalent(path, "/dev/stdout", failure))
      continue;
    const std::filesystem::path aside = nameAside(path);
    moveAside(followLinks(path), aside);
    warn_(fmt::format("this run cannot add to {}, so the earlier file is now {}", path.string(),
                      aside.string()));
  }
  request_.keepsEarlier = false;
}

void SeriesFiles::sample(Simulation& simulation, double time) {
  if (std::exchange(failedAt_, {}) == time) return;  // a window has gone on
  beginLog(simulation);
  makeWay();
  const auto attempt = [&](auto& file, const auto& add) {
    try {
      if (file) add();
    } catch (const WriteError& error) {
      failure_ += (failure_.empty() ? "" : "\nballs: ") + std::string(error.what());
      failedAt_ = time;
      file.reset();
    }
  };
  attempt(log_, [&] {
    const Measurements now = simulation.measure();
    const Sample since = sampleBetween(std::exchange(last_, now), now, time);
    log_->append(request_.quantities.empty() ? sampleCsvRow(since) : quantityRow(simulation, since));
    log_->endRecord();
  });
  attempt(trajectory_, [&] {
    simulation.countImages();
    trajectory_->add(frameOf(simulation, time),
                     {scene().name, simulation.settings().seed, simulation.device().info().name});
  });
  if (failedAt_) throw WriteError("{}", failure_);
  place_ = {log_ ? log_->mark() : FileMark(), trajectory_ ? trajectory_->mark() : FileMark(), last_,
            meter_.impulses()};
}

void SeriesFiles::commit() {
  makeWay();
  if (log_) log_->commit();
  if (trajectory_) trajectory_->commit();
}

}  // namespace balls
