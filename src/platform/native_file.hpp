#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace balls {

/// The system's handle of a file that is being written. Every failure throws std::system_error.
class NativeFile {
 public:
  enum class Opening {
    existing,  ///< as it is, at its start
    draft      ///< a new one. Where the system can, it has no name, and so goes even if the program is killed
  };

  NativeFile(std::filesystem::path path, Opening opening);
  NativeFile(const NativeFile&) = delete;
  NativeFile& operator=(const NativeFile&) = delete;
  /// Removes a draft.
  ~NativeFile();

  void write(std::string_view bytes) const;
  void seek(std::uint64_t offset) const;
  /// The next write goes at the new end.
  void cutTo(std::uint64_t size) const;
  /// Waits until the disk has it all.
  void sync() const;
  /// The draft takes the place of that file, in one step.
  void publish(const std::filesystem::path& target);

  /// By which another program can open it.
  [[nodiscard]] std::filesystem::path reachablePath() const;

 private:
  std::filesystem::path path_;
  std::intptr_t handle_ = -1;
  bool isDraft_;
  bool isNameless_ = false;
};

}  // namespace balls
