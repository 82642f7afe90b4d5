#pragma once

#include <list>

#include "compute/buffer.hpp"

namespace balls {

/// Copies an object together with all its buffers, on the device. The memory of copies that have gone is used
/// again, since allocating takes far longer than copying.
class Duplicator {
 public:
  explicit Duplicator(Device& device) : device_(&device) {}

  template <typename Object>
  Object copy(const Object& original) {
    const Work work(*this, true);
    return Object(original);
  }

  /// The device memory that a copy would take.
  template <typename Object>
  std::uint64_t bytesOf(const Object& original) {
    const Work work(*this, false);
    std::ignore = Object(original);
    return work.bytes;
  }

 private:
  // While it lives, it is told of every buffer that is copied.
  struct Work {
    Work(Duplicator& duplicator, bool isReal);
    Work(const Work&) = delete;
    ~Work();

    Duplicator* owner;
    bool copies;
    std::uint64_t bytes = 0;
    std::map<const cl::Buffer*, const RawBuffer*> done;  // so that buffers which shared memory still do
  };

  const RawBuffer& duplicate(const RawBuffer& buffer);

  Device* device_;
  std::list<RawBuffer> pool_;
};

}  // namespace balls
