#include "compute/buffer.hpp"

#include <utility>
#include "compute/opencl.hpp"

namespace balls {

RawBuffer::RawBuffer(Device& device, std::size_t bytes) : device_(&device), bytes_(bytes) {
  if (!empty()) memory_ = device.allocate(bytes, false);
  clear();
}

RawBuffer::RawBuffer(Device& device, const cl::Buffer& memory, std::size_t bytes)
    : device_(&device), bytes_(bytes), memory_(std::make_shared<cl::Buffer>(memory)) {}

RawBuffer::RawBuffer(const RawBuffer& other)
    : device_(other.device_), bytes_(other.bytes_), onHost_(other.onHost_) {
  if (!other.memory_) return;
  if (device_->allocatedBytes() + bytes_ < device_->info().memoryBytes / 10 * 9) {
    memory_ = device_->allocate(bytes_, true);
    copyBytesFrom(other, bytes_);
  } else {
    onHost_.resize(bytes_);
    other.readBytes(0, onHost_);
  }
}

const cl::Buffer& RawBuffer::handle() const {
  if (!memory_) {
    memory_ = device_->allocate(bytes_, true);
    checked("sending data", [&] {
      device_->queue().enqueueWriteBuffer(*memory_, CL_TRUE, 0, bytes_, std::exchange(onHost_, {}).data());
    });
  }
  return *memory_;
}

RawBuffer::operator BufferRef() const {
  return {empty() ? nullptr : handle().get()};
}

void RawBuffer::clear() const {
  if (empty()) return;
  // In words, since a driver may count the patterns in 32 bits.
  const std::size_t inWords = bytes_ / sizeof(cl_uint) * sizeof(cl_uint);
  checked("clearing memory", [&] {
    if (inWords > 0) device_->queue().enqueueFillBuffer(handle(), cl_uint{0}, 0, inWords);
    if (inWords < bytes_)
      device_->queue().enqueueFillBuffer(handle(), cl_uchar{0}, inWords, bytes_ - inWords);
  });
}

void RawBuffer::readBytes(std::size_t offset, std::span<std::byte> into) const {
  if (into.empty()) return;
  checked("reading results",
          [&] { device_->queue().enqueueReadBuffer(handle(), CL_TRUE, offset, into.size(), into.data()); });
  device_->unsent_.clear();
}

void RawBuffer::writeBytes(std::size_t offset, std::span<const std::byte> from) const {
  if (from.empty()) return;
  // Waiting would cost more than a small copy, which lives until the queue is next known to be empty.
  auto& unsent = device_->unsent_;
  const bool waits = from.size() > 4096 || unsent.size() >= 64;
  if (!waits) from = unsent.emplace_back(from.begin(), from.end());
  checked("sending data", [&] {
    device_->queue().enqueueWriteBuffer(handle(), waits ? CL_TRUE : CL_FALSE, offset, from.size(),
                                        from.data());
  });
  if (waits) unsent.clear();
}

void RawBuffer::copyBytesFrom(const RawBuffer& other, std::size_t bytes) const {
  if (bytes == 0) return;
  checked("copying memory",
          [&] { device_->queue().enqueueCopyBuffer(other.handle(), handle(), 0, 0, bytes); });
}

}  // namespace balls
