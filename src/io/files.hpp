#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace balls {

/// The whole file. Throws Error if it cannot be read, or is longer than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t mostBytes);

/// As readFile(), in UTF-8 without a byte-order mark. UTF-16 is converted.
std::string readTextFile(const std::filesystem::path& path, std::uintmax_t mostBytes);

/// Throws Error unless an AtomicFile could be written there. For use before a long run.
void requireWritable(const std::filesystem::path& path);

/// STEM-001ENDING in the current folder, or the first later number that is free.
std::filesystem::path unusedFileName(std::string_view stem, std::string_view ending);

/// The last one written in the current folder, or an empty path.
std::filesystem::path newestFile(std::string_view ending);

/// A file that appears whole or not at all: until commit(), an earlier file of that name is untouched.
/// Devices and pipes, such as /dev/stdout, are written directly.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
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
};

}  // namespace balls
