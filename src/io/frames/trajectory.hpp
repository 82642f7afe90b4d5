#pragma once

#include "io/frames/gsd.hpp"
#include "io/frames/xyz.hpp"

namespace balls {

/// In GSD if the name ends so, and else in extended XYZ.
class Trajectory {
 public:
  /// With a mark it carries on, as a GrowingFile does.
  explicit Trajectory(const std::filesystem::path& path, const FileMark& from = {}) {
    if (isGsdPath(path)) {
      gsd_.emplace(path, from);
    } else {
      xyz_.emplace(path, from);
    }
  }

  void add(const BallFrame& frame, const Provenance& provenance) {
    gsd_ ? gsd_->add(frame, provenance) : writeXyzFrame(*xyz_, frame, provenance);
  }
  /// Waits until the disk has it all. With no frames there is no file.
  void commit() {
    if (mark().size > 0) gsd_ ? gsd_->commit() : xyz_->commit();
  }
  [[nodiscard]] FileMark mark() const { return gsd_ ? gsd_->mark() : xyz_->mark(); }

 private:
  std::optional<GsdTrajectory> gsd_;
  std::optional<GrowingFile> xyz_;
};

}  // namespace balls
