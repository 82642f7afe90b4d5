#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compute/device.hpp"

namespace cl {
class Buffer;
}

namespace balls {

/// Names a buffer among a kernel's arguments, and does not own it. An empty one reaches the kernel as null.
struct BufferRef {
  void* memory = nullptr;
};

/// Device memory with one owner.
class RawBuffer {
 public:
  RawBuffer() = default;
  /// The memory starts as zeros.
  RawBuffer(Device& device, std::size_t bytes);
  /// Takes over memory that was made elsewhere, such as a shared VBO.
  RawBuffer(Device& device, const cl::Buffer& memory, std::size_t bytes);
  /// Copies the memory too, for Simulation::clone(). It is explicit so that no argument or result does so by
  /// accident. If the device is full, the copy waits on the host until it is first used.
  explicit RawBuffer(const RawBuffer& other);
  RawBuffer(RawBuffer&&) = default;
  RawBuffer& operator=(RawBuffer&&) = default;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool empty() const { return bytes_ == 0; }
  /// The buffer must not be empty.
  [[nodiscard]] const cl::Buffer& handle() const;
  operator BufferRef() const;  // NOLINT(google-explicit-constructor)

  void clear() const;
  /// A read waits for the queue. A write may return sooner, but `from` is then no longer needed.
  void readBytes(std::size_t offset, std::span<std::byte> into) const;
  void writeBytes(std::size_t offset, std::span<const std::byte> from) const;
  void copyBytesFrom(const RawBuffer& other, std::size_t bytes) const;

 private:
  Device* device_ = nullptr;
  std::size_t bytes_ = 0;
  mutable std::shared_ptr<cl::Buffer> memory_;
  mutable std::vector<std::byte> onHost_;
};

template <typename T>
class Buffer : public RawBuffer {
 public:
  Buffer() = default;
  explicit Buffer(const Buffer&) = default;
  Buffer(Buffer&&) noexcept = default;
  Buffer& operator=(Buffer&&) noexcept = default;
  Buffer(Device& device, std::size_t size) : RawBuffer(device, size * sizeof(T)) {}
  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) { write(values); }

  [[nodiscard]] std::size_t size() const { return bytes() / sizeof(T); }
  /// The size, in the type that kernels take.
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(size()); }

  void write(std::span<const T> values, std::size_t first = 0) const {
    writeBytes(first * sizeof(T), std::as_bytes(values));
  }
  void set(std::size_t index, const T& value) const { write({&value, 1}, index); }

  [[nodiscard]] std::vector<T> read(std::size_t count, std::size_t first = 0) const {
    std::vector<T> values(count);
    readBytes(first * sizeof(T), std::as_writable_bytes(std::span(values)));
    return values;
  }
  [[nodiscard]] std::vector<T> read() const { return read(size()); }
  [[nodiscard]] T get(std::size_t index) const { return read(1, index).front(); }

  /// Makes room for `wanted` elements, and keeps the present ones.
  void reserve(Device& device, std::size_t wanted) {
    if (wanted <= size()) return;
    Buffer larger(device, wanted);
    larger.copyBytesFrom(*this, bytes());
    *this = std::move(larger);
  }
};

}  // namespace balls
