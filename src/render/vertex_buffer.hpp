// The one place where OpenCL and OpenGL meet.
#pragma once

#include <functional>

#include "compute/buffer.hpp"
#include "render/gl.hpp"
#include "render/options.hpp"

namespace balls {

/// A VBO that kernels write: directly if it is shared, or else through a copy on the host.
class VertexBuffer {
 public:
  VertexBuffer(Device& device, bool shared) : device_(&device), shared_(shared) {}

  /// Calls `write` with a buffer of at least `bytes`, and leaves that much of it in the VBO.
  void fill(std::size_t bytes, const std::function<void(const RawBuffer&)>& write);
  [[nodiscard]] GLuint id() const { return vbo_.id(); }

 private:
  void grow(std::size_t bytes);

  Device* device_;
  bool shared_;
  GlBuffer vbo_;
  RawBuffer memory_;  // after vbo_, so that it is released first
};

struct DrawingDevice {
  std::unique_ptr<Device> device;
  bool shared = false;
  std::string why;  ///< one line: which path is in use, and why
};

/// Opens the device for the current OpenGL context, with sharing if a trial shows that it works.
DrawingDevice openForDrawing(const DeviceInfo& info, Sharing sharing);

}  // namespace balls
