#include "render/vertex_buffer.hpp"

#include <numeric>

#include "compute/kernel.hpp"
#include "compute/opencl.hpp"
#include "platform/gl_context.hpp"

namespace balls {
namespace {

// Extension lists mislead both ways, so the proof is a kernel's write that OpenGL reads back.
void proveSharing(Device& device) {
  std::vector<float> values(256);
  std::iota(values.begin(), values.end(), 0.0F);
  const auto bytes = std::as_bytes(std::span(values));
  VertexBuffer trial(device, true);
  trial.fill(bytes.size(), [&](const RawBuffer& memory) {
    memory.writeBytes(0, bytes);
    const auto vectors = static_cast<std::uint32_t>(values.size() / 4);
    Kernel(device, "compute/pass.cl", "pass").run(device.spread(vectors), memory, vectors);
  });
  std::vector<float> seen(values.size());
  glBindBuffer(GL_ARRAY_BUFFER, trial.id());
  glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes.size()), seen.data());
  std::iota(values.begin(), values.end(), 1.0F);
  if (seen != values) throw Error("OpenGL did not see what a kernel wrote");
}

std::unique_ptr<Device> openShared(const DeviceInfo& info) {
  // NVIDIA can share without listing it. Some other drivers abort if they are asked.
  if (info.extensions.find("_gl_sharing") == std::string::npos &&
      info.platform.find("NVIDIA") == std::string::npos) {
    throw Error("{} does not offer cl_khr_gl_sharing", info.platform);
  }
  const std::vector<std::intptr_t> properties = currentGlContextProperties();
  if (properties.empty()) throw Error("the OpenGL context is of an unknown kind");
  auto device = std::make_unique<Device>(info, properties);
  proveSharing(*device);
  return device;
}

}  // namespace

void VertexBuffer::grow(std::size_t bytes) {
  device_->finish();
  memory_ = {};  // a VBO must not be reallocated while OpenCL holds it
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);
  if (glGetError() == GL_OUT_OF_MEMORY) throw Error("OpenGL has no memory left for the balls. Try fewer");
  if (!shared_) {
    memory_ = RawBuffer(*device_, bytes);
    return;
  }
  glFinish();
  cl_int status = CL_SUCCESS;
  cl_mem shared = clCreateFromGLBuffer(device_->context()(), CL_MEM_READ_WRITE, vbo_.id(), &status);
  if (status != CL_SUCCESS)
    throw describeFailure(cl::Error(status, "clCreateFromGLBuffer"), "sharing the VBO");
  memory_ = RawBuffer(*device_, cl::Buffer(shared), bytes);
}

void VertexBuffer::fill(std::size_t bytes, const std::function<void(const RawBuffer&)>& write) {
  glBindBuffer(GL_ARRAY_BUFFER, vbo_.id());
  if (bytes > memory_.bytes() || memory_.empty()) grow(bytes + bytes / 4 / 16 * 16 + 4096);
  if (bytes == 0) return;

  if (shared_) {
    const std::vector<cl::Memory> objects{memory_.handle()};
    glFinish();
    checked("acquiring the VBO", [&] { device_->queue().enqueueAcquireGLObjects(&objects); });
    write(memory_);
    checked("releasing the VBO", [&] { device_->queue().enqueueReleaseGLObjects(&objects); });
    device_->finish();
    return;
  }
  write(memory_);
  glBindBuffer(GL_ARRAY_BUFFER, vbo_.id());  // frames may have been drawn while a kernel was built
  void* mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
  if (mapped == nullptr) throw Error("OpenGL could not map the vertex buffer. Try fewer balls");
  memory_.readBytes(0, {static_cast<std::byte*>(mapped), bytes});
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

DrawingDevice openForDrawing(const DeviceInfo& info, Sharing sharing) {
  std::string reason = "--sharing off was given";
  try {
    if (sharing != Sharing::off) {
      return {openShared(info), true,
              "Drawing from a shared VBO: clCreateFromGLBuffer passed its write and read-back"};
    }
  } catch (const Error& error) {
    if (sharing == Sharing::on)
      throw Error("cannot share a VBO: {}. Use --sharing auto to copy instead", error.what());
    reason = error.what();
  }
  return {std::make_unique<Device>(info), false, "Drawing from a copy through the host: " + reason};
}

}  // namespace balls
