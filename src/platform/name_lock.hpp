#pragma once

#include <cstdint>
#include <filesystem>

namespace balls {

/// A hold on a file's name among the processes of this machine. The file need not exist, nothing is written,
/// and the hold ends with the process, however that ends.
class NameLock {
 public:
  /// `path` must have its links followed. Where the system cannot lock, no name counts as taken.
  explicit NameLock(const std::filesystem::path& path);
  NameLock(const NameLock&) = delete;
  NameLock& operator=(const NameLock&) = delete;
  ~NameLock();

  /// Whether another lock, in this process or any other, held the name first.
  [[nodiscard]] bool wasTaken() const { return wasTaken_; }

 private:
  std::intptr_t handle_ = -1;
  bool wasTaken_ = false;
};

}  // namespace balls
