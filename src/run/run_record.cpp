#include "run/run_record.hpp"

#include "run/report.hpp"

namespace balls {
namespace {

// Calls `visit(key, member)` for each value. The keys are part of the snapshot format.
template <typename Visit>
void forEachOf(RunRecord& record, const Visit& visit) {
  RunLength& length = record.length;
  SchedulePlace& place = *length.resumed;
  SeriesPlace& series = record.series.from;
  visit("warmup", length.warmup);
  visit("time", length.time);
  visit("steps", length.steps);
  visit("asked_every", length.every);
  visit("every", record.every);
  visit("now", record.now);
  visit("step", record.step);
  visit("finished", record.isFinished);
  visit("begin", place.begin);
  visit("start", place.start);
  visit("start_step", place.startStep);
  visit("first_sample", place.firstSample);
  visit("samples", place.samples);
  visit("checkpoint_every", record.checkpoints.seconds);
  visit("checkpoint_by_clock", record.checkpoints.isReal);
  visit("log", record.series.log);
  visit("quantities", record.series.quantities);
  visit("trajectory", record.series.trajectory);
  for (const auto& [name, mark] : {std::pair{"log", &series.log}, {"trajectory", &series.trajectory}}) {
    visit(fmt::format("{}_size", name), mark->size);
    visit(fmt::format("{}_tail_size", name), mark->tailSize);
    visit(fmt::format("{}_tail_crc", name), mark->tailSum);
  }
  visit("trajectory_index_at", series.trajectory.indexAt);
  visit("trajectory_index_room", series.trajectory.indexRoom);
  visit("logged_time", series.last.averagedTime);
  visit("logged_steps", series.last.steps);
  visit("logged_collisions", series.last.collisions);
  visit("logged_pressure", series.last.pressure);
  visit("logged_wall_forces", series.last.wallForces);
  visit("logged_wall_drags", series.last.wallDrags);
  visit("logged_impulses_at", series.impulses.time);
  visit("logged_impulses", series.impulses.values);
  visit("contacts", record.contacts);
}

using StepOrNone = std::optional<std::uint64_t>;

// A value that no run could have saved might keep the schedule from ever moving on.
bool isPlausible(const RunRecord& record) {
  const RunLength& length = record.length;
  const SchedulePlace& place = *length.resumed;
  const double due = place.firstSample + static_cast<double>(place.samples) * record.every;
  return length.ends() && length.time >= 0 && length.warmup >= 0 && length.every > 0 && record.every > 0 &&
         record.checkpoints.seconds > 0 && place.begin <= record.now && record.now < never &&
         place.start < never &&
         (place.startStep ? *place.startStep <= record.step && record.step - *place.startStep <= length.steps
                          : place.start > record.now) &&
         !(due < record.now - record.every);
}

}  // namespace

// JSON has null for infinity.
std::string runRecordText(const RunRecord& record) {
  Json all;
  RunRecord own = record;
  forEachOf(own, Overloaded{[&](const std::string& key, const StepOrNone& step) {
                              all[key] = step ? Json(*step) : Json();
                            },
                            [&](const std::string& key, const std::filesystem::path& path) {
                              all[key] = path.generic_string();
                            },
                            [&](const std::string& key, const auto& value) { all[key] = value; }});
  return jsonText(all, -1);
}

RunRecord parseRunRecord(std::string_view text) {
  RunRecord record;
  record.length.resumed.emplace();
  bool isIntact = true;
  try {
    const Json all = Json::parse(text);
    const auto read = [&]<typename Value>(const std::string& key, Value& value) {
      // Earlier versions lack these.
      if ((key == "logged_wall_drags" || key == "contacts" || key.starts_with("logged_impulses")) &&
          !all.contains(key))
        return;
      const Json& stored = all.at(key);
      if constexpr (std::is_same_v<Value, double>) {
        value = stored.is_null() ? never : stored.get<double>();
      } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
        value = stored.get<std::string>();
      } else if constexpr (std::is_same_v<Value, StepOrNone>) {
        if (stored.is_number_unsigned()) value = stored.get<std::uint64_t>();
      } else {
        isIntact = isIntact && !stored.is_number_float();
        if (isIntact) stored.get_to(value);
      }
    };
    forEachOf(record, read);
  } catch (const Json::exception&) {
    isIntact = false;
  }
  if (!isIntact || !isPlausible(record)) throw Error("the record of its run is damaged. Use an earlier copy");
  return record;
}

}  // namespace balls
