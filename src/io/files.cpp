#include "io/files.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/parse.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

std::string fromUtf16(std::string bytes, const char* encoding, const fs::path& path) {
  std::string text(bytes.size() * 3 / 2 + 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft > 0)
    throw Error("{} starts as UTF-16 text but is damaged. Save it again as UTF-8", path.string());
  text.resize(text.size() - outLeft);
  return text;
}

}  // namespace

std::string readFile(const fs::path& path, std::uintmax_t mostBytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error("cannot read {}: it is a folder", path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  const bool knownTooLong = fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > mostBytes;
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (knownTooLong || bytes.size() > mostBytes) {
      throw Error("{} is longer than the limit of {} bytes for such a file", path.string(),
                  withCommas(mostBytes));
    }
  }
  if (file.bad()) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  return bytes;
}

std::string readTextFile(const fs::path& path, std::uintmax_t mostBytes) {
  std::string text = readFile(path, mostBytes);
  if (text.size() >= 2) {
    if (text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0))
      text = fromUtf16(text, "UTF-16LE", path);
    if (text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0))
      text = fromUtf16(text, "UTF-16BE", path);
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void requireWritable(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_fifo(path, ignored)) return;  // opening it would end its reader's input
  const AtomicFile trial(path);
}

fs::path unusedFileName(std::string_view stem, std::string_view ending) {
  std::error_code ignored;
  for (int number = 1;; ++number) {
    fs::path path = fmt::format("{}-{:03}{}", stem, number, ending);
    if (!fs::exists(path, ignored)) return path;
  }
}

fs::path newestFile(std::string_view ending) {
  std::error_code ignored;
  std::pair<fs::file_time_type, fs::path> newest{fs::file_time_type::min(), {}};
  for (const fs::directory_entry& entry : fs::directory_iterator(".", ignored)) {
    if (entry.path().extension() == ending)
      newest = std::max(newest, {entry.last_write_time(ignored), entry.path().filename()});
  }
  return newest.second;
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  std::error_code failure;
  const fs::file_status status = fs::status(path_, failure);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!fs::exists(status) || access(path_.c_str(), W_OK) == 0) {
    target_ = fs::weakly_canonical(path_, failure);
    if (failure) target_ = path_;
    temporary_ = target_.parent_path() / fmt::format(".balls-{}-{}.part", getpid(), fs::hash_value(target_));
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ >= 0 && fs::exists(status)) fs::permissions(temporary_, status.permissions(), failure);
  }
  if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::fail() const {
  throw Error("cannot write {}: {}. Any earlier file of that name is unchanged", path_.string(),
              std::strerror(errno));
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

}  // namespace balls
