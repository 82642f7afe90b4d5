#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compute/device.hpp"

namespace cl {
class Buffer;
}

namespace balls {

/// Device memory. An empty buffer reaches a kernel as a null pointer. Copies share the same memory.
class RawBuffer {
 public:
  RawBuffer() = default;
  /// The memory starts as zeros.
  RawBuffer(Device& device, std::size_t bytes);
  /// Takes over memory that was made elsewhere, such as a shared VBO.
  RawBuffer(Device& device, const cl::Buffer& memory, std::size_t bytes);
  /// Within a Duplicator's work, the copy has memory of its own.
  RawBuffer(const RawBuffer& other);
  RawBuffer(RawBuffer&&) = default;
  RawBuffer& operator=(const RawBuffer&) = default;
  RawBuffer& operator=(RawBuffer&&) = default;
  ~RawBuffer() = default;

  [[nodiscard]] bool isShared() const { return memory_.use_count() > 1; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool empty() const { return bytes_ == 0; }
  [[nodiscard]] const cl::Buffer* handle() const { return memory_.get(); }

  /// Whoever uses handle() to change the memory calls this first. See Rollback.
  void prepareForChange() const;

  void clear() const;
  /// A read waits for the queue. A write may return sooner, but `from` is then no longer needed.
  void readBytes(std::size_t offset, std::span<std::byte> into) const;
  void writeBytes(std::size_t offset, std::span<const std::byte> from) const;
  void copyBytesFrom(const RawBuffer& other, std::size_t bytes) const;

 private:
  Device* device_ = nullptr;
  std::size_t bytes_ = 0;
  std::shared_ptr<cl::Buffer> memory_;
};

template <typename T>
class Buffer : public RawBuffer {
 public:
  Buffer() = default;
  Buffer(Device& device, std::size_t size) : RawBuffer(device, size * sizeof(T)) {}
  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) { write(values); }

  [[nodiscard]] std::size_t size() const { return bytes() / sizeof(T); }

  void write(std::span<const T> values, std::size_t first = 0) const {
    writeBytes(first * sizeof(T), std::as_bytes(values));
  }
  void set(std::size_t index, const T& value) const { write({&value, 1}, index); }

  [[nodiscard]] std::vector<T> read(std::size_t count, std::size_t first = 0) const {
    std::vector<T> values(count);
    readBytes(first * sizeof(T), std::as_writable_bytes(std::span(values)));
    return values;
  }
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
