#pragma once

#include <functional>
#include <optional>

#include "core/error.hpp"
#include "platform/native_file.hpp"

namespace balls {

/// An output could not be written. The run itself is sound.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// The file that writing to this path would reach, whether or not that exists yet.
std::filesystem::path followLinks(const std::filesystem::path& path);

/// A file that appears whole or not at all: until commit(), an earlier file of that name is untouched.
/// Devices and pipes, such as /dev/stdout, are written directly. Every failure throws WriteError.
class AtomicFile {
 public:
  /// One that `continues` was committed earlier, and is opened as it is.
  explicit AtomicFile(std::filesystem::path path, bool continues = false);

  void write(std::string_view bytes);
  /// Later writes go on from there.
  void writeAt(std::uint64_t offset, std::string_view bytes);
  void cutTo(std::uint64_t size);
  /// Waits for the disk. What is written afterwards goes straight into the file.
  void commit();
  /// The same under another name in its folder, which leaves any earlier file as it is.
  void commitAs(const std::filesystem::path& target);

  [[nodiscard]] bool isCommitted() const { return isCommitted_; }
  [[nodiscard]] bool isStream() const { return isStream_; }
  /// Where another program can write the contents, in place of write().
  [[nodiscard]] std::filesystem::path workingPath() const { return file_->reachablePath(); }

 private:
  void attempt(const std::function<void()>& action) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // path_ with its links followed
  std::optional<NativeFile> file_;
  bool isStream_ = false;
  bool isCommitted_ = false;
};

}  // namespace balls
