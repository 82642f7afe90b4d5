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
  // Aim for 60 frames a second. If drawing alone is too slow for that, the simulation still gets its share.
  constexpr double frame = 0.9 / 60;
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
