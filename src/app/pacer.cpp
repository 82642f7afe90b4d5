#include "app/pacer.hpp"

#include <algorithm>
#include <thread>

namespace balls {

double Pacer::beginFrame() {
  std::this_thread::sleep_for(std::chrono::duration<double>(shortestFrame_ - frame_.seconds()));
  const double elapsed = frame_.seconds();
  frame_ = {};
  // The first frame compiles kernels and shaders, and says nothing about the others.
  frames_ = std::min(frames_ + 1, 20);
  if (frames_ > 2) meanFrame_ += (elapsed - meanFrame_) / (frames_ - 2);
  return elapsed;
}

double Pacer::budget() const {
  // A simulation that needs all it can get has 60 frames a second on a GPU, and 30 on a CPU, with some to
  // spare. If drawing alone is too slow for that, the simulation still gets a share.
  const double frame = onGpu_ ? 0.9 / 60 : 0.85 / 30;
  return std::max(frame - meanDrawing_, 0.25 * meanDrawing_);
}

void Pacer::noteDrawing(double drawSeconds, double presentSeconds) {
  if (uncalibratedFrames_ > 0) {
    presenting_ += (presentSeconds - presenting_) / 2;
    uncalibratedFrames_--;
  }
  const double cost = drawSeconds + std::min(presentSeconds, 1.2 * presenting_);
  if (frames_ > 1) meanDrawing_ += (cost - meanDrawing_) / (frames_ - 1);
}

}  // namespace balls
