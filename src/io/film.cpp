#include "io/film.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "core/parse.hpp"
#include "io/png.hpp"

namespace balls {
namespace {

// OpenGL's rows run upwards, hence the flip.
std::vector<std::string> encoding(const std::string& ending) {
  const std::string video = "vflip,scale=out_color_matrix=bt709,format=yuv420p";
  if (ending == ".mp4")
    return {"-vf",  video, "-colorspace", "bt709",      "-c:v", "libx264",
            "-crf", "18",  "-movflags",   "+faststart", "-f",   "mp4"};
  if (ending == ".webm")
    return {"-vf", video,  "-colorspace", "bt709",     "-c:v", "libvpx-vp9", "-crf",
            "28",  "-b:v", "0",           "-cpu-used", "4",    "-f",         "webm"};
  if (ending == ".gif")
    return {"-vf", "vflip,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none", "-f", "gif"};
  throw Error("cannot tell what to write from the ending '{}'. Use .mp4, .webm, .gif or .png", ending);
}

}  // namespace

Film::Film(std::filesystem::path path, glm::ivec2 size, double framesPerSecond, bool single)
    : path_(std::move(path)), size_(size), single_(single) {
  const std::string ending = lowerCase(path_.extension().string());
  if (ending == ".png") return;
  const std::vector<std::string> format = encoding(ending);
  if (ending != ".gif" && (size.x % 2 != 0 || size.y % 2 != 0)) {
    throw Error("a video needs an even width and height. Try --resolution {}x{}", size.x + size.x % 2,
                size.y + size.y % 2);
  }
  file_.emplace(path_);
  std::vector<std::string> arguments{"ffmpeg",   "-v",
                                     "error",    "-y",
                                     "-f",       "rawvideo",
                                     "-pix_fmt", "rgb24",
                                     "-s",       fmt::format("{}x{}", size.x, size.y),
                                     "-r",       fmt::format("{}", framesPerSecond),
                                     "-i",       "-"};
  arguments.insert(arguments.end(), format.begin(), format.end());
  arguments.push_back("file:" +
                      file_->workingPath().string());  // so that no name is taken for a flag or an address
  startEncoder(std::move(arguments));
}

void Film::startEncoder(std::vector<std::string> arguments) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe to ffmpeg: {}", std::strerror(errno));
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  // In a group of its own it misses the user's Ctrl+C, and can finish the film.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&encoder_, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (failure != 0) {
    close(ends[1]);
    throw Error("cannot start ffmpeg ({}). Install it (sudo apt install ffmpeg), or record to .png",
                std::strerror(failure));
  }
  pipe_ = ends[1];
}

bool Film::stopEncoder() {
  close(std::exchange(pipe_, -1));
  int status = 1;
  while (waitpid(encoder_, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

Film::~Film() {
  if (pipe_ >= 0) stopEncoder();
}

void Film::failEncoding() const {
  throw Error("ffmpeg failed, so {} was not written. Any earlier file of that name is unchanged",
              path_.string());
}

void Film::add(const Image& frame) {
  frames_++;
  if (!file_) {
    const std::string numbered =
        fmt::format("{}-{:05}{}", path_.stem().string(), frames_, path_.extension().string());
    writePng(single_ ? path_ : path_.parent_path() / numbered, frame);
    return;
  }
  for (std::size_t done = 0; done < frame.rgb.size();) {
    const ssize_t written = write(pipe_, &frame.rgb[done], frame.rgb.size() - done);
    if (written < 0 && errno != EINTR) failEncoding();
    if (written > 0) done += static_cast<std::size_t>(written);
  }
}

void Film::finish() {
  if (!file_) return;
  if (!stopEncoder()) failEncoding();
  file_->commit();
}

}  // namespace balls
