#include "io/pictures/film.hpp"

#include <iterator>
#include <sstream>
#include <system_error>

#include "core/parse.hpp"

namespace balls {
namespace {

// ffmpeg's options. OpenGL's rows run upwards, hence the flip.
std::string encoding(const std::string& ending) {
  const std::string video = "-vf vflip,scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709";
  if (ending == ".mp4") return video + " -c:v libx264 -crf 18 -movflags +faststart -f mp4";
  if (ending == ".webm") return video + " -c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 4 -f webm";
  if (ending == ".gif") return "-vf vflip,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none -f gif";
  throw Error("cannot tell what to write from the ending '{}'. Use .mp4, .webm, .gif or .png", ending);
}

}  // namespace

Film::Film(std::filesystem::path path, glm::ivec2 size, double framesPerSecond, bool single)
    : path_(std::move(path)), size_(size), single_(single) {
  const std::string ending = lowerCase(path_.extension().string());
  if (ending == ".png") return;
  std::istringstream words(fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i - {}",
                                       size.x, size.y, framesPerSecond, encoding(ending)));
  if (ending != ".gif" && (size.x % 2 != 0 || size.y % 2 != 0)) {
    throw Error("a video needs an even width and height. Try --resolution {}x{}", size.x + size.x % 2,
                size.y + size.y % 2);
  }
  file_.emplace(path_);
  std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
  arguments.push_back("file:" + file_->workingPath().string());  // never taken for a flag or an address
  try {
    encoder_.emplace(std::move(arguments));
  } catch (const std::system_error& error) {
    throw Error("cannot start ffmpeg ({}). Install it (sudo apt install ffmpeg), or record to .png",
                error.what());
  }
}

void Film::failEncoding() const {
  throw Error("ffmpeg failed, so {} was not written. Any earlier file of that name is unchanged",
              path_.string());
}

void Film::add(const Image& frame) {
  frames_++;
  if (file_ && !encoder_->write(std::as_bytes(std::span(frame.rgb)))) failEncoding();
  if (file_) return;
  const auto numbered = fmt::format("{}-{:05}{}", path_.stem().string(), frames_, path_.extension().string());
  writePng(single_ ? path_ : path_.parent_path() / numbered, frame);
}

void Film::finish() {
  if (!file_) return;
  if (!encoder_->finish()) failEncoding();
  file_->commit();
}

}  // namespace balls
