#pragma once

#include <cstdint>
#include <vector>

namespace balls {

/// The OpenCL context properties that name the current OpenGL context, or none if its kind is unknown.
std::vector<std::intptr_t> currentGlContextProperties();

/// Of the window whose context is current.
bool isWaylandWindow();

/// An OpenGL 3.3 context that needs no display, current while this object lives.
class HeadlessContext {
 public:
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
};

}  // namespace balls
