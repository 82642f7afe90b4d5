#include "compute/buffer.hpp"

#include "compute/opencl.hpp"

namespace balls {

RawBuffer::RawBuffer(Device& device, std::size_t bytes) : device_(&device), bytes_(bytes) {
  if (bytes == 0) return;
  auto memory = checked("allocating memory", [&] {
    return std::make_unique<cl::Buffer>(device.context(), CL_MEM_READ_WRITE, bytes);
  });
  device.allocatedBytes_ += bytes;
  memory_ = {memory.release(), [&device, bytes](const cl::Buffer* released) {
               device.allocatedBytes_ -= bytes;
               delete released;
             }};
  clear();
}

RawBuffer::RawBuffer(Device& device, const cl::Buffer& memory, std::size_t bytes)
    : device_(&device), bytes_(bytes), memory_(std::make_shared<cl::Buffer>(memory)) {}

RawBuffer::RawBuffer(const RawBuffer& other)
    : device_(other.device_), bytes_(other.bytes_), memory_(other.memory_) {
  if (!empty() && device_->afterCopy_) device_->afterCopy_(*this);
}

void RawBuffer::prepareForChange() const {
  if (!empty() && device_->beforeChange_) device_->beforeChange_(*this);
}

void RawBuffer::clear() const {
  if (empty()) return;
  prepareForChange();
  // In words, since a driver may count the patterns in 32 bits.
  const std::size_t inWords = bytes_ / sizeof(cl_uint) * sizeof(cl_uint);
  checked("clearing memory", [&] {
    if (inWords > 0) device_->queue().enqueueFillBuffer(*memory_, cl_uint{0}, 0, inWords);
    if (inWords < bytes_)
      device_->queue().enqueueFillBuffer(*memory_, cl_uchar{0}, inWords, bytes_ - inWords);
  });
}

void RawBuffer::readBytes(std::size_t offset, std::span<std::byte> into) const {
  if (into.empty()) return;
  checked("reading results",
          [&] { device_->queue().enqueueReadBuffer(*memory_, CL_TRUE, offset, into.size(), into.data()); });
  device_->unsent_.clear();
}

void RawBuffer::writeBytes(std::size_t offset, std::span<const std::byte> from) const {
  if (from.empty()) return;
  prepareForChange();
  // Waiting would cost more than a small copy, which lives until the queue is next known to be empty.
  auto& unsent = device_->unsent_;
  const bool waits = from.size() > 4096 || unsent.size() >= 64;
  if (!waits) from = unsent.emplace_back(from.begin(), from.end());
  checked("sending data", [&] {
    device_->queue().enqueueWriteBuffer(*memory_, waits ? CL_TRUE : CL_FALSE, offset, from.size(),
                                        from.data());
  });
  if (waits) unsent.clear();
}

void RawBuffer::copyBytesFrom(const RawBuffer& other, std::size_t bytes) const {
  if (bytes == 0) return;
  prepareForChange();
  checked("copying memory",
          [&] { device_->queue().enqueueCopyBuffer(*other.memory_, *memory_, 0, 0, bytes); });
}

}  // namespace balls
