#pragma once

#include "io/frames/gsd.hpp"
#include "session/readings/quantities.hpp"
#include "session/session.hpp"

namespace balls {

struct SeriesRequest {
  std::filesystem::path log{};
  std::vector<std::string> quantities{};  ///< in place of the log's usual columns
  std::filesystem::path trajectory{};
};

/// The log and the trajectory, which grow as a run goes on.
class SeriesFiles {
 public:
  /// Finds a bad path before the run instead of after it. `every` is the interval, if one was asked for.
  SeriesFiles(SeriesRequest request, double every);

  /// `length` with the sampling, for a session that is about to take up `scene`. Valid while this object
  /// lives.
  [[nodiscard]] RunLength sampled(RunLength length, const Scene& scene);
  /// From now on the scene is the session's. Throws Error for a quantity that it does not have.
  void follow(const Session& session);
  void finish();

 private:
  [[nodiscard]] const Scene& scene() const { return session_ != nullptr ? session_->scene() : first_; }
  void sample(Simulation& simulation, double time);
  void beginLog(Simulation& simulation);
  std::string quantityRow(Simulation& simulation, const Sample& sample);

  SeriesRequest request_;
  Scene first_;  // its name and its instruments
  const Session* session_ = nullptr;
  std::optional<AtomicFile> log_, xyz_;
  std::optional<GsdTrajectory> gsd_;
  bool hasHeader_ = false;
  Measurements last_;
};

/// Throws Error if two of them are one file, or if one cannot be written. Empty ones are passed over.
void requireSeparateOutputs(std::initializer_list<std::filesystem::path> paths);

}  // namespace balls
