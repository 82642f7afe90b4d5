#include "run/series_resumption.hpp"

#include "io/outputs/output_paths.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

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

}  // namespace

void findMarks(SeriesRequest& series, const RunRecord& record, const fs::path& folder, bool isTakenOver,
               bool isSameRun) {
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
  if (logGrows || isSameRun)
    std::tie(series.from.last, series.from.impulses) = std::tie(old.last, old.impulses);
}

void keepRhythm(SchedulePlace& place, const RunRecord& record, double every) {
  const double last = place.samples > 0 ? static_cast<double>(place.samples - 1) * record.every : -every;
  const double next = std::max(std::floor(last / every + 1e-9) + 1,
                               std::ceil((record.now - place.firstSample) / every - 1e-9));
  if (every != record.every) place.samples = static_cast<std::uint64_t>(std::clamp(next, 0.0, 1e18));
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

}  // namespace balls
