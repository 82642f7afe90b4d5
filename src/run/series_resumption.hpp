// How a log and a trajectory grow on from where a snapshot's run left them.
#pragma once

#include "run/run_record.hpp"

namespace balls {

/// Gives `series` the places to carry on from, for those of its files that are as the record left them.
/// `folder` is the snapshot's. If the run `isTakenOver`, one that is not is an Error.
void findMarks(SeriesRequest& series, const RunRecord& record, const std::filesystem::path& folder,
               bool isTakenOver, bool isSameRun);

/// Puts the next sample on the first multiple of `every` that is still to come.
void keepRhythm(SchedulePlace& place, const RunRecord& record, double every);

/// Has a further stretch take its samples in step with the recorded run's.
void extendSeries(RunLength& length, const RunRecord& record);

}  // namespace balls
