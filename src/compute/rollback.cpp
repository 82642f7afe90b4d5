#include "compute/rollback.hpp"

#include <utility>

namespace balls {

void Rollback::around(const std::function<void()>& action) {
  device_->beforeChange_ = [this](const RawBuffer& buffer) { keep(buffer); };
  try {
    action();
  } catch (...) {
    putBack();
    throw;
  }
  putBack();
}

void Rollback::keep(const RawBuffer& buffer) {
  if (isCopying_ || copies_.contains(buffer.handle())) return;
  Copy copy{buffer};
  isCopying_ = true;
  if (auto spare = spares_.extract(buffer.bytes())) {
    copy.onDevice = std::move(spare.mapped());
  } else if (device_->allocatedBytes() + buffer.bytes() < device_->info().memoryBytes / 10 * 9) {
    copy.onDevice = RawBuffer(*device_, buffer.bytes());
  } else {
    copy.onHost.resize(buffer.bytes());
  }
  copy.onDevice.copyBytesFrom(buffer, copy.onDevice.bytes());
  buffer.readBytes(0, copy.onHost);
  copies_.emplace(buffer.handle(), std::move(copy));
  isCopying_ = false;
}

void Rollback::putBack() {
  device_->beforeChange_ = nullptr;
  isCopying_ = false;
  spares_.clear();
  for (auto& [handle, copy] : std::exchange(copies_, {})) {
    copy.original.copyBytesFrom(copy.onDevice, copy.onDevice.bytes());
    copy.original.writeBytes(0, copy.onHost);
    spares_.emplace(copy.onDevice.bytes(), std::move(copy.onDevice));
  }
}

}  // namespace balls
