#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace balls {

/// Another program, started without a shell, that reads what we write. SIGPIPE must be ignored.
class PipedProgram {
 public:
  /// The first argument is looked up on the path. Throws std::system_error if it cannot start.
  /// Its stderr goes to the file `errors`, if that is given.
  explicit PipedProgram(std::vector<std::string> arguments, const std::filesystem::path& errors = {});
  PipedProgram(const PipedProgram&) = delete;
  PipedProgram& operator=(const PipedProgram&) = delete;
  ~PipedProgram();

  /// False if it has stopped reading.
  [[nodiscard]] bool write(std::span<const std::byte> bytes) const;
  /// Ends its input and waits. Returns whether it succeeded.
  bool finish();
  /// Asks without waiting.
  [[nodiscard]] bool hasEnded() const;
  /// After finish(): whether it died, and did not end by itself.
  [[nodiscard]] bool hasCrashed() const { return hasCrashed_; }
  void kill() const;

 private:
  bool hasCrashed_ = false;
#ifdef _WIN32
  void* process_ = nullptr;
  void* pipe_ = nullptr;
#else
  int process_ = 0;
  int pipe_ = -1;
#endif
};

}  // namespace balls
