#include "io/pictures/film.hpp"

#include <array>
#include <cmath>
#include <iterator>
#include <sstream>

#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/outputs/output_paths.hpp"
#include "platform/advice.hpp"
#include "platform/host.hpp"

namespace balls {
namespace {

using Words = std::vector<std::string>;

// For options, which are all our own. A file's name is never split, and has "file:" before it, so that it is
// taken for neither a flag nor an address.
void addOptions(Words& words, const std::string& options) {
  std::istringstream stream(options);
  std::copy(std::istream_iterator<std::string>(stream), {}, std::back_inserter(words));
}

std::string fileWord(const std::filesystem::path& path) {
  return "file:" + path.string();
}

void startFfmpeg(std::optional<PipedProgram>& program, Words words) {
  words.insert(words.begin(), {"ffmpeg", "-v", "error", "-xerror", "-y"});
  try {
    program.emplace(std::move(words));
  } catch (const std::system_error& error) {
    throw Error("cannot start ffmpeg ({}). Install it ({}), or record to .png without sound",
                trimmed(error.what()), advice::ffmpeg);
  }
}

std::string containerOf(const std::string& ending) {
  return ending == ".mp4" ? "-movflags +faststart -f mp4" : "-f " + ending.substr(1);
}

// An ordinary MP4 has its index at the end, and is lost without it. So it is recorded in fragments that each
// have their own.
std::string growingContainerOf(const std::string& ending) {
  return ending == ".mp4" ? "-movflags +frag_keyframe+delay_moov -frag_duration 250000 -f mp4"
                          : containerOf(ending);
}

// The bytes up to the end of the last whole fragment. An MP4 is a row of boxes, each of which starts with its
// size and type.
std::uintmax_t wholeFragmentsIn(const std::filesystem::path& path, std::uintmax_t size) {
  std::ifstream file(path, std::ios::binary);
  std::uintmax_t whole = 0, at = 0;
  for (std::array<char, 8> head{};
       file.seekg(static_cast<std::streamoff>(at)).read(head.data(), head.size());) {
    std::uintmax_t length = 0;
    for (const char byte : std::span(head).first(4)) length = length << 8 | static_cast<unsigned char>(byte);
    if (length < head.size() || (at += length) > size) break;
    if (std::string_view(&head[4], 4) == "mdat") whole = at;
  }
  return whole;
}

// OpenGL's rows run upwards, hence the flip.
std::string encodingOf(const FilmPlan& plan) {
  const std::string ending = plan.ending();
  const std::string video =
      "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
  if (ending == ".webm")
    return fmt::format("-vf vflip,{} -c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 4 -row-mt 1", video);
  if (ending == ".mp4") {
    // H.264 has no odd sizes that players take, so the last row or column is doubled.
    const glm::ivec2 extra = plan.size % 2;
    const std::string padding = fmt::format("format=gbrp,pad={}:{},fillborders=right={}:bottom={},",
                                            plan.size.x + extra.x, plan.size.y + extra.y, extra.x, extra.y);
    return fmt::format("-vf vflip,{}{} -c:v libx264 -crf 18", extra == glm::ivec2(0) ? "" : padding, video);
  }
  if (ending != ".gif")
    throw Error("cannot tell what to write from the ending '{}'. Use .mp4, .webm, .gif or .png", ending);
  // Delays are in hundredths of a second, and the last makes up the length.
  const double lastStart = std::round(100 * static_cast<double>(plan.frames() - 1) / plan.rate());
  const double lastDelay = std::round(100 * plan.seconds.value_or(0)) - lastStart;
  // For one palette ffmpeg holds all the frames in memory, so a large film gets a palette for each.
  const bool isLarge = static_cast<double>(plan.frames()) * plan.size.x * plan.size.y > 3e8;
  return fmt::format(
      "-vf vflip,split[a][b];[a]palettegen=stats_mode={}[p];[b][p]paletteuse=dither=none:new={:d} "
      "-final_delay {:.0f}",
      isLarge ? "single" : "full", isLarge, std::max(lastDelay, 2.0));
}

}  // namespace

std::string FilmPlan::ending() const {
  return endingOf(path);
}

double FilmPlan::rate() const {
  return ending() == ".gif" ? std::min(framesPerSecond, 50.0) : framesPerSecond;
}

std::uint64_t FilmPlan::frames() const {
  const double exact = seconds.value_or(0) * rate();
  // A GIF's last frame must last its 20 ms too.
  const double maximum = ending() == ".gif" ? std::floor(exact - 0.02 * rate() + 1 + 1e-6) : exact + 1;
  return static_cast<std::uint64_t>(std::max(std::min(std::round(exact), maximum), 1.0));
}

std::filesystem::path FilmPlan::picturePath(std::uint64_t number) const {
  if (seconds && frames() == 1) return path;
  return path.parent_path() /
         fmt::format("{}-{:05}{}", path.stem().string(), number, path.extension().string());
}

std::vector<std::filesystem::path> FilmPlan::earlierTake() const {
  std::vector<std::filesystem::path> files;
  if (!isPictures() || picturePath(1) == path) return files;
  const std::string start = path.stem().string() + "-";
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path() / ".", ignored)) {
    const std::string stem = entry.path().stem().string();
    const bool isNumbered = stem.starts_with(start) && stem.size() >= start.size() + 5 &&
                            stem.find_first_not_of("0123456789", start.size()) == std::string::npos;
    if (isNumbered && entry.path().extension() == path.extension())
      files.push_back(path.parent_path() / entry.path().filename());
  }
  if (const auto sound = std::filesystem::path(path).replace_extension(".wav");
      !files.empty() && exists(sound, ignored))
    files.push_back(sound);
  return files;
}

std::filesystem::path FilmPlan::soundPath() const {
  return sampleRate > 0 && isPictures() ? std::filesystem::path(path).replace_extension(".wav") : "";
}

Film::Film(FilmPlan plan, Warn warn) : plan_(std::move(plan)), warn_(std::move(warn)) {
  if (plan_.sampleRate > 0) {
    if (plan_.ending() == ".gif")
      throw Error("a GIF has no sound. Record to .mp4 or .webm, or leave out --sound");
    sound_.reset(openTemporaryFile());
    if (!sound_) throw Error("cannot make a temporary file for the sound");
  }
  if (plan_.isPictures()) {
    requireWritable(plan_.picturePath(1));
  } else {
    encodingOf(plan_);  // which refuses an unknown ending
  }
  requireWritable(plan_.soundPath());
  if (sound_ || !plan_.isPictures()) startFfmpeg(encoder_, {"-v", "quiet"});  // to know now that it is there
}

// Not before the first frame, so that until then the program can end at any moment and leave nothing.
void Film::startEncoder() {
  Words words;
  addOptions(words,
             fmt::format("-f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i - {} {}", plan_.size.x, plan_.size.y,
                         plan_.rate(), encodingOf(plan_), growingContainerOf(plan_.ending())));
  std::error_code ignored;
  const auto written =
      exists(plan_.path, ignored) ? replacement_.emplace(plan_.path).workingPath() : plan_.path;
  words.insert(words.end(), {"-metadata", "comment=" + plan_.comment, fileWord(written)});
  startFfmpeg(encoder_, std::move(words));
}

void Film::moveEarlierTakeAside() const {
  const std::vector<std::filesystem::path> files = plan_.earlierTake();
  if (files.empty()) return;
  const std::filesystem::path folder =
      unusedFileName(std::filesystem::path(plan_.path).replace_extension().string(), "");
  std::error_code ignored;
  create_directory(folder, ignored);
  for (const std::filesystem::path& file : files) moveAside(file, folder / file.filename());
  warn_(
      fmt::format("the {} files of an earlier take are now in the folder {}", files.size(), folder.string()));
}

// A film that is cut short does not replace an earlier one. Neither trimming nor naming it needs any room.
void Film::keepFramesAndFail() {
  hasFailed_ = true;
  encoder_.reset();
  const std::filesystem::path written = replacement_ ? replacement_->workingPath() : followLinks(plan_.path);
  std::error_code failure;
  std::uintmax_t size = file_size(written, failure);
  if (!failure && plan_.ending() == ".mp4") size = wholeFragmentsIn(written, size);
  if (failure || size == 0) {
    if (!replacement_) remove(written, failure);
    throw Error("ffmpeg failed, so {} was not written. Any earlier file of that name is unchanged",
                plan_.path.string());
  }
  resize_file(written, size, failure);
  const std::filesystem::path kept = replacement_ ? nameAside(plan_.path) : plan_.path;
  if (replacement_) replacement_->commitAs(kept);
  throw Error("ffmpeg failed, as it does when the disk is full. {} has the frames so far{}{}", kept.string(),
              sound_ ? ", without sound" : "", replacement_ ? ", and the earlier film is unchanged" : "");
}

void Film::add(const Image& frame) {
  hasFailed_ = true;  // until it has gone through
  if (plan_.isPictures()) {
    if (frames_ == 0) moveEarlierTakeAside();
    constexpr std::size_t longestRepeated = 64 << 10;
    writePng(plan_.picturePath(frames_ + 1), frame, plan_.notes);
    if (plan_.notes.scene.size() > longestRepeated) plan_.notes.scene.clear();
  } else {
    if (frames_ == 0) startEncoder();
    if (!encoder_->write(std::as_bytes(std::span(frame.rgb)))) keepFramesAndFail();
  }
  hasFailed_ = false;
  frames_++;
}

void Film::add(std::span<const glm::vec2> samples) {
  if (sound_ &&
      std::fwrite(samples.data(), sizeof(glm::vec2), samples.size(), sound_.get()) != samples.size())
    throw Error("there is no room for the sound in the folder for temporary files");
}

// The pictures are copied as they are. Through two pipes at once, ffmpeg could wait on one while the other is
// full.
bool Film::rewrite(const std::filesystem::path& film, const std::filesystem::path& path) {
  const std::string ending = endingOf(path);
  AtomicFile file(path);
  Words words;
  if (!film.empty()) words = {"-i", fileWord(film)};
  if (sound_) addOptions(words, fmt::format("-f f32le -ar {} -ac 2 -i -", plan_.sampleRate));
  if (!film.empty()) addOptions(words, "-c:v copy");
  // Some versions of ffmpeg shift the pictures by Opus's delay, which is least in this mode: 2.5 ms.
  if (!film.empty() && sound_)
    addOptions(words,
               fmt::format("-c:a {} -b:a 192k", ending == ".mp4" ? "aac" : "libopus -application lowdelay"));
  addOptions(words, containerOf(ending));
  words.push_back(fileWord(file.workingPath()));
  startFfmpeg(encoder_, std::move(words));
  bool isTaken = true;
  if (sound_) {
    std::rewind(sound_.get());
    std::array<std::byte, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), sound_.get()))
      isTaken = isTaken && encoder_->write(std::span(block).first(count));
  }
  if (!encoder_->finish() || !isTaken) return false;
  file.commit();
  return true;
}

void Film::finish() {
  if (!plan_.isPictures()) {
    if (frames_ == 0) throw Error("the film has no frames, so {} was not written", plan_.path.string());
    if (!encoder_->finish()) keepFramesAndFail();
    if (replacement_) replacement_->commit();
    replacement_.reset();
  }
  // Editors do better with an ordinary MP4. With no room to make one, the fragments play as they are.
  std::error_code ignored;
  if (!sound_ && (plan_.ending() != ".mp4" || !is_regular_file(plan_.path, ignored))) return;
  const bool isDone = plan_.isPictures() ? rewrite({}, plan_.soundPath()) : rewrite(plan_.path, plan_.path);
  if (!isDone && sound_)
    throw Error("ffmpeg could not add the sound, so {} is without it", plan_.path.string());
}

}  // namespace balls
