#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace balls {

/// A file that appears whole or not at all: until commit(), an earlier file of that name is untouched.
/// Devices and pipes, such as /dev/stdout, are written directly.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Over bytes that have been written.
  void writeAt(std::uint64_t offset, std::string_view bytes);
  /// What is written afterwards goes straight into the file.
  void commit();
  /// Where another program can write the contents, in place of write().
  [[nodiscard]] const std::filesystem::path& workingPath() const {
    return temporary_.empty() ? path_ : temporary_;
  }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // path_ with its links followed
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  bool isCommitted_ = false;
};

}  // namespace balls
