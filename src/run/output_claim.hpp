// The one rule for outputs, which the program and the library both follow before any work starts.
#pragma once

#include <list>

#include "platform/name_lock.hpp"
#include "run/event_request.hpp"
#include "run/series_files.hpp"

namespace balls {

/// Any may be empty.
struct OutputNames {
  std::filesystem::path save{};
  SeriesRequest series{};
  EventRequest event{};
  std::vector<std::filesystem::path> others{};  ///< pictures, films and contacts
};

/// What a run was made from.
struct InputNames {
  std::vector<std::filesystem::path> files{};
  std::filesystem::path snapshot{};  ///< the one among them that a later snapshot may replace
};

/// Holds the outputs' names against other runs, for as long as it lives.
class OutputClaim {
 public:
  /// Throws Error if an output has the wrong ending or cannot be written, or would take the place of an
  /// input, of another output, of a running run's file or of an unfinished run's checkpoint.
  OutputClaim(const OutputNames& outputs, const InputNames& inputs);

 private:
  void lock(const std::filesystem::path& path);

  std::list<NameLock> locks_;
};

/// To be pasted into a shell.
std::string commandThatFinishes(const std::filesystem::path& snapshot);

}  // namespace balls
