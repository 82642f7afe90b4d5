#pragma once

#include "io/frames/trajectory.hpp"
#include "io/outputs/set_aside.hpp"
#include "readings/quantities.hpp"
#include "session/session.hpp"

namespace balls {

/// Where the files stood after a sample.
struct SeriesPlace {
  FileMark log{}, trajectory{};
  Measurements last{};  ///< what the log's next rates are measured from
  Impulses impulses{};  ///< and its next loads
};

struct SeriesRequest {
  std::filesystem::path log{};
  std::vector<std::string> quantities{};  ///< in place of the log's usual columns
  std::filesystem::path trajectory{};
  SeriesPlace from{};         ///< to carry on from
  bool keepsEarlier = false;  ///< a file that cannot be carried on is moved aside, and not replaced

  [[nodiscard]] bool hasFiles() const { return !log.empty() || !trajectory.empty(); }
  [[nodiscard]] bool grows() const { return from.log.size + from.trajectory.size > 0; }
  /// Throws Error for a setting that has no file to act on. `every` is the interval, if one was asked for.
  void check(double every) const;
};

/// The log and the trajectory, which grow as a run goes on. If one cannot be written, that sample throws
/// WriteError, and later ones go to the other alone.
class SeriesFiles {
 public:
  SeriesFiles(SeriesRequest request, Warn warn);

  /// `length` with the sampling, for a session that is about to take up `scene`. Valid while this object
  /// lives.
  [[nodiscard]] RunLength sampled(RunLength length, const Scene& scene);
  /// From now on the scene is the session's. Throws Error for a quantity that it does not have.
  void follow(const Session& session);
  /// Waits until the disk has them.
  void commit();

  /// After the last sample that reached both.
  [[nodiscard]] const SeriesPlace& place() const { return place_; }
  /// Empty unless a sample has failed.
  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  [[nodiscard]] const Scene& scene() const { return session_ != nullptr ? session_->scene() : first_; }
  /// Just before the files first appear.
  void makeWay();
  void sample(Simulation& simulation, double time);
  void beginLog(Simulation& simulation);
  std::string quantityRow(Simulation& simulation, const Sample& sample);

  SeriesRequest request_;
  Warn warn_;
  Scene first_;  // its name and its instruments
  bool makesMoreBalls_ = true;
  const Session* session_ = nullptr;
  std::optional<GrowingFile> log_;
  std::optional<Trajectory> trajectory_;
  bool hasHeader_ = false;
  SeriesPlace place_;
  Measurements last_;
  QuantityMeter meter_;
  std::string failure_;
  std::optional<double> failedAt_;
};

/// The interval of the samples, if none was asked for.
inline double usualInterval(const RunLength& length) {
  return length.time > 0 && length.time < never ? length.time / 100 : 0.1;
}

}  // namespace balls
