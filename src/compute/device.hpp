#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/device_tuning.hpp"

namespace cl {
class Buffer;
class CommandQueue;
class Context;
class Kernel;

}  // namespace cl

namespace balls {

/// The size of a launch. kernels/work.h shares a range of any length among its work-items.
struct Launch {
  std::size_t groups = 0;
  std::size_t groupSize = 1;

  [[nodiscard]] std::size_t items() const { return groups * groupSize; }
};

/// A kernel of a program that the device has built.
struct BuiltKernel {
  std::shared_ptr<cl::Kernel> handle;
  std::size_t groupSize = 0;  ///< the same for all kernels of that program
  bool hasRun = false;
};

/// An OpenCL device with its context, its one in-order queue and the programs built for it.
class Device {
 public:
  /// `contextProperties` are key-value pairs, such as the handles of an OpenGL context to share with.
  explicit Device(DeviceInfo info, std::span<const std::intptr_t> contextProperties = {});
  struct SiblingOf {
    const Device* device;
  };
  /// Shares the other's context and builds no program twice. It has its own queue, and may be used by another
  /// thread.
  explicit Device(SiblingOf other);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] const DeviceTuning& tuning() const { return tuning_; }
  [[nodiscard]] cl::Context& context() const;
  [[nodiscard]] cl::CommandQueue& queue() const;

  /// Builds kernels/FILE once for each preamble, which is source text that goes before it. Division and roots
  /// are exactly rounded where the device can do so, unless `hints` say otherwise. Its groups are smaller
  /// than `groupSize` if one of its kernels cannot run in groups so large.
  BuiltKernel& kernel(std::string_view file, const std::string& name, const std::string& preamble,
                      BuildHints hints, std::size_t groupSize);

  /// A launch for `count` small jobs, in at most `maxGroups` groups.
  [[nodiscard]] Launch spread(std::size_t count, std::size_t maxGroups = SIZE_MAX) const;
  /// The same, in no more groups than keep the device busy. It suits a kernel that has much to set up.
  [[nodiscard]] Launch spreadInLoops(std::size_t count) const;
  /// A launch for `count` jobs that each take a whole group.
  [[nodiscard]] Launch spreadByGroup(std::size_t count) const;

  /// Every launch goes through here.
  void enqueue(BuiltKernel& kernel, Launch launch, const std::string& label);
  void finish() const;

  /// Times each launch from now until stopProfile(), which returns the seconds by label.
  void startProfile() { replaceQueue(true); }
  std::map<std::string, double> stopProfile();

  /// The memory that buffers hold now.
  [[nodiscard]] std::uint64_t allocatedBytes() const { return allocatedBytes_; }

  /// The memory of a copy or a small buffer is kept for another of its size when it is released, since
  /// allocating takes far longer than copying. This frees what has been kept.
  void freeSpares();

 private:
  friend class RawBuffer;
  struct Handles;

  std::shared_ptr<cl::Buffer> allocate(std::size_t bytes, bool isForCopy);

  void replaceQueue(bool profiling);

  DeviceInfo info_;
  DeviceTuning tuning_;
  std::uint64_t allocatedBytes_ = 0;
  std::vector<std::vector<std::byte>> unsent_;  // what queued writes still read from

  std::unique_ptr<Handles> handles_;
};

}  // namespace balls
