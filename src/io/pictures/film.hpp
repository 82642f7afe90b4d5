#pragma once

#include <cstdio>
#include <memory>
#include <optional>

#include "io/outputs/set_aside.hpp"
#include "io/pictures/png.hpp"
#include "platform/piped_program.hpp"

namespace balls {

struct FilmPlan {
  std::filesystem::path path;
  glm::ivec2 size{0};
  double framesPerSecond = 60;
  std::optional<double> seconds{};  ///< if that is known
  int sampleRate = 0;               ///< of its sound, or 0 for none
  std::string comment{};            ///< for a format that has room for one
  PictureNotes notes{};             ///< in place of that, for pictures

  [[nodiscard]] std::string ending() const;
  [[nodiscard]] bool isPictures() const { return ending() == ".png"; }
  /// A GIF has 50 at most, since browsers stretch a delay of less than 20 ms.
  [[nodiscard]] double rate() const;
  [[nodiscard]] std::uint64_t frames() const;
  /// Of a film in .png files. They count from 1, and a single one gets no number.
  [[nodiscard]] std::filesystem::path picturePath(std::uint64_t number) const;
  /// The numbered pictures of this name that are there already, and their sound.
  [[nodiscard]] std::vector<std::filesystem::path> earlierTake() const;
  /// Empty unless the sound has a file of its own.
  [[nodiscard]] std::filesystem::path soundPath() const;
};

/// Frames on their way to an .mp4, .webm or .gif through ffmpeg, or to numbered .png files, whose sound goes
/// in a .wav. SIGPIPE must be ignored, so that a dying ffmpeg becomes an Error. An earlier file is replaced
/// only by finish(). Where there is none, ffmpeg writes in its place, and so leaves a film even if this
/// program is killed. If the disk fills, the frames so far are kept.
class Film {
 public:
  /// Throws Error at once for a wrong ending, or no ffmpeg.
  explicit Film(
      FilmPlan plan, Warn warn = [](const std::string&) {});

  void add(const Image& frame);
  /// Left and right, from -1 to 1.
  void add(std::span<const glm::vec2> samples);
  void finish();

  [[nodiscard]] const FilmPlan& plan() const { return plan_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// If so, finish() is of no use.
  [[nodiscard]] bool hasFailed() const { return hasFailed_; }

 private:
  void startEncoder();
  void moveEarlierTakeAside() const;
  /// Writes `path` anew, with the pictures of `film` if that is given, and with the sound if there is any.
  /// False if ffmpeg fails.
  bool rewrite(const std::filesystem::path& film, const std::filesystem::path& path);
  [[noreturn]] void keepFramesAndFail();

  FilmPlan plan_;
  Warn warn_;
  std::uint64_t frames_ = 0;
  bool hasFailed_ = false;
  std::optional<AtomicFile> replacement_;
  std::optional<PipedProgram> encoder_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> sound_{nullptr, std::fclose};
};

}  // namespace balls
