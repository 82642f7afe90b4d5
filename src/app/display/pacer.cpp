#include "app/display/pacer.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace balls {

double Pacer::beginFrame() {
  std::this_thread::sleep_for(std::chrono::duration<double>(shortestFrame_ - frame_.seconds()));
  const double elapsed = frame_.seconds();
  frame_ = {};
  // The first frame compiles kernels and shaders, and says nothing about the others.
  if (++frames_ > 2) meanFrame_ += (elapsed - meanFrame_) / std::min<double>(frames_ - 2, 18);
  if (frames_ > 10) longest_ = std::max(longest_, elapsed);
  return elapsed;
}

double Pacer::budget() const {
  const double drawing = meanDrawing_ + meanRendering_;
  const double wanted = std::clamp(2 * drawing, busyFrame_, slowFrame_);
  // If drawing alone takes the whole frame, the simulation still gets a share.
  return std::max({early * wanted - meanDrawing_, meanRendering_, 0.25 * drawing});
}

void Pacer::noteDrawn(double drawSeconds, double renderSeconds) {
  if (frames_ == 1) {
    sinceFirstFrame_ = {};
    return;
  }
  overall_ = static_cast<double>(frames_ - 1) / sinceFirstFrame_.seconds();
  // A frame that has waited for a kernel says little about the next.
  const auto learn = [&](double& mean, double seconds) {
    mean += (std::min(seconds, 2 * mean + busyFrame_) - mean) / std::min<double>(frames_ - 1, 19);
  };
  learn(meanDrawing_, drawSeconds);
  learn(meanRendering_, renderSeconds);
}

}  // namespace balls
