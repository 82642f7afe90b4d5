#include "compute/device.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "compute/opencl.hpp"
#include "compute/source.hpp"
#include "core/waiting.hpp"

namespace balls {

using Program = std::map<std::string, BuiltKernel>;

// A kernel holds its arguments, so siblings share only the programs that their kernels are made from.
struct Compilations {
  std::mutex lock;
  std::map<std::string, std::pair<cl::Program, std::size_t>> withGroupSizes;
};

struct Device::Handles {
  cl::Context context;
  std::shared_ptr<Compilations> compilations = std::make_shared<Compilations>();
  cl::CommandQueue queue;
  std::map<std::string, Program> programs;
  std::multimap<std::size_t, cl::Buffer> spares;  // by size
  bool profiling = false;
  std::vector<std::pair<std::string, cl::Event>> timedLaunches;
};

namespace {

std::string_view likelyCause(const cl::Error& failure) {
  constexpr cl_int nvidiaFault = -9999;
  switch (failure.err()) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      return ". The device may be out of memory: try fewer balls, or another --device";
    // After a reset every call fails with one of these, an allocation too.
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case CL_DEVICE_NOT_AVAILABLE:
    case nvidiaFault:
      return ". The device has probably been reset, by the display's watchdog or by a fault in a kernel. "
             "Start "
             "again; if it recurs, check any kernels of your own, or try another --device";
    default:
      return std::string_view(failure.what()).find("GL") != std::string_view::npos
                 ? ". --sharing off does without it"
                 : "";
  }
}

std::string buildOptions(const DeviceInfo& device, std::size_t groupSize, BuildHints hints) {
  // See kernels/rounding.h.
  const char* division = !device.roundsDivision ? " -DROUGH_DIVISION"
                         : hints.dividesQuickly ? ""
                                                : " -cl-fp32-correctly-rounded-divide-sqrt";
  const std::string registers =
      hints.registers > 0 ? fmt::format(" -DHAS_REGISTER_LIMIT -cl-nv-maxrregcount={}", hints.registers) : "";
  return fmt::format("-cl-std=CL1.2 -w -DGROUP_SIZE={}{}{}", groupSize, registers, division);
}

// A kernel that needs many registers may not run in groups of the size that is asked for. The whole program
// is then built again for smaller ones.
std::pair<cl::Program, std::size_t> buildProgram(const DeviceInfo& device, const cl::Context& context,
                                                 const std::string& source, std::size_t groupSize,
                                                 BuildHints hints) {
  for (std::size_t size = groupSize;;) {
    cl::Program program(context, source);
    try {
      program.build({*device.handle}, buildOptions(device, size, hints).c_str());
    } catch (const cl::BuildError&) {
      throw Error("a kernel did not compile on {}:\n{}", device.name,
                  withSourcePlaces(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(*device.handle), source));
    }
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    std::size_t largest = size;
    for (const cl::Kernel& kernel : kernels) {
      if (tuningFor(device).heedsKernelLimits)
        largest = std::min(largest, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(*device.handle));
    }
    // A group of one means the kernels of a CPU, whose arrays are laid out differently.
    if (size <= std::max<std::size_t>(largest, 2)) return {program, size};
    size = std::max<std::size_t>(std::bit_floor(largest), 2);
  }
}

Program kernelsOf(cl::Program program, std::size_t groupSize) {
  std::vector<cl::Kernel> kernels;
  program.createKernels(&kernels);
  Program built;
  for (const cl::Kernel& kernel : kernels)
    built[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = {std::make_shared<cl::Kernel>(kernel), groupSize};
  return built;
}

constexpr std::string_view buildingKernels = "Building kernels, which is done once";

}  // namespace

Error describeFailure(const cl::Error& failure, std::string_view doing) {
  return Error("OpenCL failed while {} ({} returned {}){}", doing, failure.what(), failure.err(),
               likelyCause(failure));
}

Device::Device(DeviceInfo info, std::span<const std::intptr_t> contextProperties)
    : info_(std::move(info)), tuning_(tuningFor(info_)), handles_(std::make_unique<Handles>()) {
  if (!info_.hasOpenClC12)
    throw Error("{}, the driver of {}, lacks OpenCL C 1.2", info_.platform, info_.name);
  checked("opening " + info_.name, [&] {
    const cl::Device& device = *info_.handle;
    cl_platform_id platform = nullptr;
    device.getInfo(CL_DEVICE_PLATFORM, &platform);
    std::vector<cl_context_properties> properties(contextProperties.begin(), contextProperties.end());
    properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, reinterpret_cast<std::intptr_t>(platform), 0});
    handles_->context = cl::Context(device, properties.data());
    handles_->queue = cl::CommandQueue(handles_->context, device);
  });
}

Device::Device(SiblingOf other)
    : info_(other.device->info_), tuning_(other.device->tuning_), handles_(std::make_unique<Handles>()) {
  handles_->context = other.device->context();
  handles_->compilations = other.device->handles_->compilations;
  handles_->queue = checked("making a queue", [&] { return cl::CommandQueue(context(), *info_.handle); });
}

Device::~Device() {
  clFinish(handles_->queue());
}

cl::Context& Device::context() const {
  return handles_->context;
}

cl::CommandQueue& Device::queue() const {
  return handles_->queue;
}

std::shared_ptr<cl::Buffer> Device::allocate(std::size_t bytes, bool isForCopy) {
  // Small buffers come and go in every frame.
  const bool isKept = isForCopy || (bytes <= 1 << 16 && handles_->spares.size() < 256);
  const auto spare = handles_->spares.extract(bytes);
  if (!spare && allocatedBytes_ > info_.memoryBytes / 2) freeSpares();
  const cl::Buffer memory =
      spare ? spare.mapped()
            : checked("allocating memory", [&] { return cl::Buffer(context(), CL_MEM_READ_WRITE, bytes); });
  allocatedBytes_ += bytes;
  return {new cl::Buffer(memory), [this, bytes, isKept](const cl::Buffer* released) {
            allocatedBytes_ -= bytes;
            if (isKept) handles_->spares.emplace(bytes, *released);
            delete released;
          }};
}

void Device::freeSpares() {
  handles_->spares.clear();
}

BuiltKernel& Device::kernel(std::string_view file, const std::string& name, const std::string& preamble,
                            BuildHints hints, std::size_t groupSize) {
  const std::string key = fmt::format("{} {}\n{}", file, buildOptions(info_, groupSize, hints), preamble);
  Program& program = handles_->programs[key];
  if (program.empty()) {
    program = checked(fmt::format("building {}", file), [&] {
      const std::scoped_lock lock(handles_->compilations->lock);
      auto& compiled = handles_->compilations->withGroupSizes[key];
      if (compiled.second == 0)
        compiled = awaited(buildingKernels, std::bind_front(buildProgram, info_, context(),
                                                            programSource(preamble, file), groupSize, hints));
      return kernelsOf(compiled.first, compiled.second);
    });
  }
  const auto found = program.find(name);
  if (found == program.end()) throw Error("kernels/{} has no kernel {}", file, name);
  return found->second;
}

Launch Device::spread(std::size_t count, std::size_t maxGroups) const {
  const std::size_t perGroup = tuning_.itemsPerGroup;
  return {std::clamp<std::size_t>((count + perGroup - 1) / perGroup, 1, maxGroups), tuning_.groupSize};
}

Launch Device::spreadInLoops(std::size_t count) const {
  return spread(count, std::size_t{info_.computeUnits} * tuning_.groupsPerUnit * 4);
}

Launch Device::spreadByGroup(std::size_t count) const {
  // A CPU's thread takes several groups in a row, and so the jobs would not alternate among the threads.
  const std::size_t maximum = std::size_t{info_.computeUnits} * (info_.isGpu ? tuning_.groupsPerUnit : 1);
  return {std::clamp<std::size_t>(count, 1, maximum), tuning_.groupSize};
}

void Device::enqueue(BuiltKernel& kernel, Launch launch, const std::string& label) {
  checked(label, [&] {
    cl::Event* event = nullptr;
    if (handles_->profiling) event = &handles_->timedLaunches.emplace_back(label, cl::Event()).second;
    handles_->queue.enqueueNDRangeKernel(*kernel.handle, cl::NullRange, launch.items(), launch.groupSize,
                                         nullptr, event);
  });
  // Some drivers finish compiling a kernel only at its first launch.
  if (!std::exchange(kernel.hasRun, true))
    awaited(
        buildingKernels, [this] { finish(); }, OnCancel::finish);
}

void Device::finish() const {
  checked("running kernels", [&] { handles_->queue.finish(); });
}

void Device::replaceQueue(bool profiling) {
  finish();
  handles_->profiling = profiling;
  handles_->queue = checked("making a queue", [&] {
    return cl::CommandQueue(handles_->context, *info_.handle, profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
  });
}

std::map<std::string, double> Device::stopProfile() {
  finish();
  std::map<std::string, double> times;
  checked("reading kernel times", [&] {
    for (const auto& [label, event] : std::exchange(handles_->timedLaunches, {})) {
      const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                   event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
      times[label] += 1e-9 * static_cast<double>(nanoseconds);
    }
  });
  replaceQueue(false);
  return times;
}

}  // namespace balls
