#pragma once

#include <functional>
#include <map>

#include "compute/buffer.hpp"

namespace balls {

/// Undoes whatever an action does to a device's buffers, by copying each before its first change.
class Rollback {
 public:
  explicit Rollback(Device& device) : device_(&device) {}

  /// The buffers are put back even if `action` throws. The room for the copies is kept for the next time.
  void around(const std::function<void()>& action);

 private:
  struct Copy {
    RawBuffer original;
    RawBuffer onDevice{};
    std::vector<std::byte> onHost{};  // if the device has no room
  };

  void keep(const RawBuffer& buffer);
  void putBack();

  Device* device_;
  bool isCopying_ = false;  // the copies themselves need none
  std::map<const cl::Buffer*, Copy> copies_;
  std::multimap<std::size_t, RawBuffer> spares_;  // by size
};

}  // namespace balls
