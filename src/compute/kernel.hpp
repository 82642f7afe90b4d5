#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

#include "compute/buffer.hpp"

namespace balls {

/// One kernel of kernels/FILE. The device builds it when it first runs, and keeps it.
class Kernel {
 public:
  Kernel(Device& device, std::string file, std::string name, std::string preamble = {}, BuildHints hints = {})
      : device_(&device),
        file_(std::move(file)),
        name_(std::move(name)),
        preamble_(std::move(preamble)),
        hints_(hints) {}

  /// The launch as run() makes it: the same groups, which are smaller if the device needs that for this file.
  /// All launches of one Kernel must ask for the same size of group.
  Launch fitted(Launch launch) {
    if (built_ == nullptr) built_ = &device_->kernel(file_, name_, preamble_, hints_, launch.groupSize);
    return {launch.groups, built_->groupSize};
  }

  /// Each argument is a buffer, a plain value of the kernel's own type, or a tuple or an optional of those.
  template <typename... Arguments>
  void run(Launch launch, const Arguments&... arguments) {
    launch = fitted(launch);
    unsigned index = 0;
    (bind(index, arguments), ...);
    device_->enqueue(*built_, launch, name_);
  }

 private:
  template <typename Argument>
  void bind(unsigned& index, const Argument& argument) {
    if constexpr (std::is_base_of_v<RawBuffer, Argument>) {
      bind(index, BufferRef(argument));
    } else {
      static_assert(std::is_trivially_copyable_v<Argument> && !std::is_pointer_v<Argument>);
      bindBytes(index++, sizeof argument, &argument);
    }
  }
  template <typename... Parts>
  void bind(unsigned& index, const std::tuple<Parts...>& parts) {
    std::apply([&](const auto&... part) { (this->bind(index, part), ...); }, parts);
  }
  template <typename Part>
  void bind(unsigned& index, const std::optional<Part>& part) {
    if (part) bind(index, *part);
  }

  void bindBytes(unsigned index, std::size_t size, const void* bytes);

  Device* device_;
  std::string file_;
  std::string name_;
  std::string preamble_;
  BuildHints hints_;
  BuiltKernel* built_ = nullptr;
};

}  // namespace balls
