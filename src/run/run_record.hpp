#pragma once

#include "run/series_files.hpp"

namespace balls {

struct CheckpointInterval {
  double seconds = never;
  bool isReal = false;  ///< by the clock, and not simulated

  [[nodiscard]] bool isSet() const { return seconds < never; }
};

/// What a snapshot keeps of the `balls run` that saved it, so that another can carry on as if it had not
/// stopped.
struct RunRecord {
  RunLength length{};    ///< as it was asked for, with `resumed` set
  double every = never;  ///< that was in use
  double now = 0;
  std::uint64_t step = 0;
  bool isFinished = false;
  SeriesRequest series{};  ///< its paths start from the snapshot's folder
  CheckpointInterval checkpoints{};
  std::filesystem::path contacts{};  ///< likewise from that folder
};

/// As JSON.
std::string runRecordText(const RunRecord& record);
/// Throws Error if it is damaged.
RunRecord parseRunRecord(std::string_view text);

}  // namespace balls
