// Preloaded, it makes the OpenCL driver claim that it can share, and then fail where BALLS_FAULT says:
//   context, wrap, acquire, release   that stage of sharing returns an error
//   silent                            every stage succeeds, but nothing is shared
//   allocate, touch                   memory runs out when a large buffer is made, or first used
//   reset                             reading results fails as it does after a watchdog's reset
//   hang                              reading results never returns, once it can rename "hang" to "hanging"
//   slow-build                        a build lasts for as long as there is a file "building"
//   miscompile, no-build, crash       the first device skips collideBalls, builds nothing, or dies building
//   clover, integrated                the first device is a GPU with OpenCL C 1.1, or a petabyte of ours
//   small-buffers                     no buffer may be large
//   small-local                       the device has only the 32 KiB of local memory that OpenCL promises
//   rough-division                    it cannot be told to round correctly
//   small-groups                      no kernel can run in groups of more than 32
//   record                            each program and its options are kept in N.cl and N.options
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <string_view>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

constexpr std::size_t largeBytes = 1 << 20, smallGroup = 32;
constexpr cl_ulong smallLocal = 32768;

bool failsAt(std::string_view stage) {
  const char* fault = std::getenv("BALLS_FAULT");
  return fault != nullptr && stage == fault;
}

bool isFirst(cl_device_id device) {
  cl_platform_id platform = nullptr;
  cl_device_id first = nullptr;
  REAL(clGetPlatformIDs)(1, &platform, nullptr);
  REAL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &first, nullptr);
  return device == first;
}

void record(cl_program program, const char* options) {
  static int count = 0;
  std::size_t size = 0;
  REAL(clGetProgramInfo)(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  std::string source(size, '\0');
  REAL(clGetProgramInfo)(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  const std::string name = std::to_string(++count);
  std::ofstream(name + ".cl") << source.substr(0, source.find('\0'));
  std::ofstream(name + ".options") << options;
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed) {
  const auto answer = [&](const auto& claim) {
    if (needed != nullptr) *needed = sizeof claim;
    if (value != nullptr) std::memcpy(value, &claim, sizeof claim);
    return CL_SUCCESS;
  };
  const bool isClover = failsAt("clover") && isFirst(device),
             isIntegrated = failsAt("integrated") && isFirst(device);
  if (name == CL_DEVICE_EXTENSIONS) return answer("cl_khr_gl_sharing");
  if (name == CL_DEVICE_TYPE && (isClover || isIntegrated)) return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (name == CL_DEVICE_OPENCL_C_VERSION && isClover) return answer("OpenCL C 1.1 ");
  if ((name == CL_DEVICE_GLOBAL_MEM_SIZE || name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) && isIntegrated)
    return answer(cl_ulong{1} << 50);
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && failsAt("small-buffers"))
    return answer(cl_ulong{largeBytes - 1});
  if (name == CL_DEVICE_LOCAL_MEM_SIZE && failsAt("small-local")) return answer(smallLocal);
  if (name == CL_DEVICE_SINGLE_FP_CONFIG && failsAt("rough-division"))
    return answer(cl_device_fp_config{CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN});
  return REAL(clGetDeviceInfo)(device, name, size, value, needed);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                size_t size, void* value, size_t* needed) {
  const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, needed);
  if (name == CL_KERNEL_WORK_GROUP_SIZE && failsAt("small-groups")) *static_cast<size_t*>(value) = smallGroup;
  return status;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  if (failsAt("crash") && isFirst(*devices)) std::abort();
  while (failsAt("slow-build") && access("building", F_OK) == 0) usleep(10'000);
  if (failsAt("record")) record(program, options);
  if (failsAt("no-build") && isFirst(*devices)) options = "-DINCLUDED_work_h";  // which hides it
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* items, const size_t* group, cl_uint waits,
                              const cl_event* waitList, cl_event* event) {
  if (failsAt("small-groups") && *group > smallGroup) return CL_INVALID_WORK_GROUP_SIZE;
  if (failsAt("small-local")) {
    cl_ulong bytes = 0;
    REAL(clGetKernelWorkGroupInfo)(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    if (bytes > smallLocal) return CL_OUT_OF_RESOURCES;
  }
  if (failsAt("miscompile")) {
    std::array<char, 64> name{};
    cl_device_id device = nullptr;
    REAL(clGetKernelInfo)(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
    REAL(clGetCommandQueueInfo)
    (queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), static_cast<void*>(&device), nullptr);
    if (std::string_view(name.data()) == "collideBalls" && isFirst(device)) return CL_SUCCESS;
  }
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, items, group, waits, waitList, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void* into, cl_uint waits, const cl_event* waitList, cl_event* event) {
  if (failsAt("reset")) return CL_OUT_OF_RESOURCES;
  if (failsAt("hang") && rename("hang", "hanging") == 0) {
    while (true) pause();
  }
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, into, waits, waitList, event);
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
  if (size < largeBytes || !(failsAt("allocate") || failsAt("small-buffers")))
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
