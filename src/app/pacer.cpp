#include "app/pacer.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace balls {

double Pacer::wantedFrame() const {
  return std::clamp(2 * meanDrawing_, busyFrame_, slowFrame_);
}

double Pacer::beginFrame() {
  // Under vertical sync a frame takes its full time however little it did, and the spare share keeps it from
  // missing the display's refresh. If frames come back early, nothing waits, and none need be spared.
  const double lateness = std::clamp(frame_.seconds() / wantedFrame() - 0.985, -0.1, 0.1);
  if (wantsVerticalSync()) spareShare_ = std::clamp(spareShare_ + 0.2 * lateness, 0.0, mostSpareShare);
  std::this_thread::sleep_for(std::chrono::duration<double>(shortestFrame_ - frame_.seconds()));
  const double elapsed = frame_.seconds();
  frame_ = {};
  // The first frame compiles kernels and shaders, and says nothing about the others.
  if (++frames_ > 2) meanFrame_ += (elapsed - meanFrame_) / std::min<double>(frames_ - 2, 18);
  if (frames_ > 10) longest_ = std::max(longest_, elapsed);
  return elapsed;
}

double Pacer::budget() const {
  // If drawing alone takes the whole frame, the simulation still gets a share.
  return std::max((1 - spareShare_) * wantedFrame() - meanDrawing_, 0.25 * meanDrawing_);
}

void Pacer::noteDrawn(glm::ivec2 pixels) {
  if (std::exchange(pixels_, pixels) != pixels) uncalibratedFrames_ = calibrationFrames;
  if (frames_ == 1) sinceFirstFrame_ = {};
  if (frames_ > 1) overall_ = static_cast<double>(frames_ - 1) / sinceFirstFrame_.seconds();
}

void Pacer::noteCosts(double drawSeconds, double presentSeconds) {
  if (uncalibratedFrames_ > 0) {
    presenting_ += (presentSeconds - presenting_) / 2;
    uncalibratedFrames_--;
  }
  const double cost = drawSeconds + std::min(presentSeconds, 1.2 * presenting_);
  if (frames_ > 1) meanDrawing_ += (cost - meanDrawing_) / std::min<double>(frames_ - 1, 19);
}

}  // namespace balls
