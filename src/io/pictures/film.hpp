#pragma once

#include <optional>

#include "io/files.hpp"
#include "io/pictures/png.hpp"
#include "platform/piped_program.hpp"

namespace balls {

/// Frames on their way to an .mp4, .webm or .gif through ffmpeg, or to numbered .png files.
/// SIGPIPE must be ignored, so that a dying ffmpeg becomes an Error. Without finish(), no film is left.
class Film {
 public:
  /// Throws Error at once for a wrong ending, an odd size or no ffmpeg. A `single` .png gets no number.
  Film(std::filesystem::path path, glm::ivec2 size, double framesPerSecond, bool single = false);

  void add(const Image& frame);
  void finish();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }

 private:
  [[noreturn]] void failEncoding() const;

  std::filesystem::path path_;
  glm::ivec2 size_;
  bool single_;
  std::uint64_t frames_ = 0;
  std::optional<AtomicFile> file_;
  std::optional<PipedProgram> encoder_;
};

}  // namespace balls
