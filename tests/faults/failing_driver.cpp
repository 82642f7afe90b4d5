// Preloaded, it makes the OpenCL driver claim that it can share, and then fail where BALLS_FAULT says:
//   context, wrap, acquire, release   that stage of sharing returns an error
//   silent                            every stage succeeds, but nothing is shared
//   allocate, touch                   memory runs out when a large buffer is made, or first used
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <string_view>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

constexpr std::size_t largeBytes = 1 << 20;

bool failsAt(std::string_view stage) {
  const char* fault = std::getenv("BALLS_FAULT");
  return fault != nullptr && stage == fault;
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed) {
  if (name != CL_DEVICE_EXTENSIONS) return REAL(clGetDeviceInfo)(device, name, size, value, needed);
  constexpr std::string_view claim = "cl_khr_gl_sharing";
  if (needed != nullptr) *needed = claim.size() + 1;
  if (value != nullptr) std::memcpy(value, claim.data(), claim.size() + 1);
  return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data,
                           cl_int* status) {
  if (*properties != CL_CONTEXT_PLATFORM && failsAt("context")) {
    *status = CL_INVALID_OPERATION;
    return nullptr;
  }
  while (*properties != CL_CONTEXT_PLATFORM) properties += 2;
  return REAL(clCreateContext)(properties, count, devices, notify, data, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
  if (size < largeBytes || !failsAt("allocate"))
    return REAL(clCreateBuffer)(context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                           size_t offset, size_t size, cl_uint waits, const cl_event* waitList,
                           cl_event* event) {
  if (size >= largeBytes && failsAt("touch")) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, patternSize, offset, size, waits, waitList, event);
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint /*vbo*/, cl_int* status) {
  if (!failsAt("wrap")) return REAL(clCreateBuffer)(context, flags, largeBytes, nullptr, status);
  *status = CL_INVALID_GL_OBJECT;
  return nullptr;
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue /*queue*/, cl_uint /*count*/, const cl_mem* /*objects*/,
                                 cl_uint /*waits*/, const cl_event* /*waitList*/, cl_event* /*event*/) {
  return failsAt("acquire") ? CL_INVALID_GL_OBJECT : CL_SUCCESS;
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue /*queue*/, cl_uint /*count*/, const cl_mem* /*objects*/,
                                 cl_uint /*waits*/, const cl_event* /*waitList*/, cl_event* /*event*/) {
  return failsAt("release") ? CL_INVALID_GL_OBJECT : CL_SUCCESS;
}
