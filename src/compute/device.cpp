#include "compute/device.hpp"

#include <algorithm>
#include <bit>

#include "compute/opencl.hpp"
#include "compute/source.hpp"

namespace balls {

struct Device::Handles {
  struct Program {
    std::map<std::string, cl::Kernel> kernels;
    std::size_t groupSize = 0;
  };

  cl::Context context;
  cl::CommandQueue queue;
  std::map<std::string, Program> programs;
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

std::map<std::string, cl::Kernel> buildKernels(const Device& device, const std::string& source,
                                               const std::string& options) {
  const cl::Device& handle = *device.info().handle;
  cl::Program program(device.context(), source);
  try {
    program.build({handle}, options.c_str());
  } catch (const cl::BuildError&) {
    throw Error("a kernel did not compile on {}:\n{}", device.info().name,
                withSourcePlaces(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle), source));
  }
  std::vector<cl::Kernel> kernels;
  program.createKernels(&kernels);
  std::map<std::string, cl::Kernel> byName;
  for (const cl::Kernel& kernel : kernels) byName.emplace(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(), kernel);
  return byName;
}

// A kernel that needs many registers may not run in the largest groups that the device has.
std::size_t largestGroupOf(const std::map<std::string, cl::Kernel>& kernels, const Device& device) {
  std::size_t largest = SIZE_MAX;
  if (!device.tuning().heedsKernelLimits) return largest;
  for (const auto& [name, kernel] : kernels)
    largest = std::min(largest, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(*device.info().handle));
  // A group of one means the kernels of a CPU, whose arrays are laid out differently.
  return std::max<std::size_t>(std::bit_floor(largest), 2);
}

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

Device::~Device() {
  clFinish(handles_->queue());
}

cl::Context& Device::context() const {
  return handles_->context;
}

cl::CommandQueue& Device::queue() const {
  return handles_->queue;
}

BuiltKernel Device::kernel(std::string_view file, const std::string& name, const std::string& preamble,
                           BuildHints hints, std::size_t groupSize) {
  Handles::Program& program =
      handles_->programs[fmt::format("{} {}\n{}", file, buildOptions(info_, groupSize, hints), preamble)];
  const auto build = [&] {
    if (beforeBuild) beforeBuild();
    const std::string source = programSource(preamble, file);
    for (std::size_t size = groupSize;;) {
      auto kernels = buildKernels(*this, source, buildOptions(info_, size, hints));
      const std::size_t largest = largestGroupOf(kernels, *this);
      if (size <= largest) return Handles::Program{std::move(kernels), size};
      size = largest;
    }
  };
  if (program.kernels.empty()) program = checked(fmt::format("building {}", file), build);
  const auto found = program.kernels.find(name);
  if (found == program.kernels.end()) throw Error("kernels/{} has no kernel {}", file, name);
  return {&found->second, program.groupSize};
}

Launch Device::spread(std::size_t count, std::size_t maxGroups) const {
  const std::size_t perGroup = tuning_.itemsPerGroup;
  return {std::clamp<std::size_t>((count + perGroup - 1) / perGroup, 1, maxGroups), tuning_.groupSize};
}

Launch Device::spreadInLoops(std::size_t count) const {
  return spread(count, std::size_t{info_.computeUnits} * tuning_.groupsPerUnit * 4);
}

Launch Device::spreadByGroup(std::size_t count) const {
  const std::size_t most = std::size_t{info_.computeUnits} * tuning_.groupsPerUnit;
  return {std::clamp<std::size_t>(count, 1, most), tuning_.groupSize};
}

void Device::enqueue(const cl::Kernel& kernel, Launch launch, const std::string& label) {
  checked(label, [&] {
    cl::Event* event = nullptr;
    if (handles_->profiling) event = &handles_->timedLaunches.emplace_back(label, cl::Event()).second;
    handles_->queue.enqueueNDRangeKernel(kernel, cl::NullRange, launch.items(), launch.groupSize, nullptr,
                                         event);
  });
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
