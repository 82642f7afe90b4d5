// Trajectories in GSD, with HOOMD-blue's schema. There the box is centred on the origin.
#pragma once

#include "io/frames/frame.hpp"
#include "io/frames/gsd_file.hpp"

namespace balls {

class GsdTrajectory : public GsdFileWriter {
 public:
  explicit GsdTrajectory(const std::filesystem::path& path, const FileMark& from = {});

  void add(const BallFrame& frame, const Provenance& provenance);

 private:
  Arrays first_;  // what the first frame has, and a later one may leave out
};

BallFrame parseGsd(std::istream& stream, FrameNumber number, Warnings& warnings);

}  // namespace balls
