#include "io/files.hpp"

#include <utf8.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <set>
#include <sstream>

#include "core/parse.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
constexpr std::size_t blockSize = 1 << 16;

bool isMarkedAsUtf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string fromUtf16(std::string_view bytes) {
  const std::size_t high = bytes.front() == '\xFE' ? 0 : 1;
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t k = 0; k < units.size(); ++k)
    units[k] = static_cast<std::uint8_t>(bytes[2 * k + high]) << 8 |
               static_cast<std::uint8_t>(bytes[2 * k + 1 - high]);
  if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

}  // namespace

std::ifstream openFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error("cannot read {}: it is a folder", path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  return file;
}

std::string readFile(const fs::path& path, std::uintmax_t maxBytes, bool mustBeText) {
  std::error_code ignored;
  std::ifstream file = openFile(path);
  const bool knownTooLong = fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > maxBytes;
  std::string bytes;
  std::array<char, blockSize> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (mustBeText && bytes.size() <= block.size() && !isMarkedAsUtf16(bytes) &&
        bytes.find('\0') != std::string::npos) {
      throw Error(
          "{} is not a text file, or is UTF-16 without a byte-order mark. Save it as UTF-8; from a "
          "spreadsheet, export it as CSV",
          path.string());
    }
    if (knownTooLong || bytes.size() > maxBytes) {
      throw Error("{} is longer than the limit of {} bytes for such a file", path.string(),
                  withCommas(maxBytes));
    }
  }
  if (file.bad()) throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
  return bytes;
}

std::string readTextFile(const fs::path& path, std::uintmax_t maxBytes) {
  std::string text = readFile(path, maxBytes, true);
  try {
    if (isMarkedAsUtf16(text)) text = fromUtf16(text);
  } catch (const utf8::exception&) {
    throw Error("{}: it starts as UTF-16 text but is damaged. Save it again as UTF-8", path.string());
  }
  if (text.starts_with(utf8Mark)) text.erase(0, utf8Mark.size());
  return text;
}

std::unique_ptr<std::istream> openTextFile(const fs::path& path, std::uintmax_t maxBytes) {
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
    auto file = std::make_unique<std::ifstream>(openFile(path));
    std::string start(blockSize, '\0');
    start.resize(static_cast<std::size_t>(file->read(start.data(), std::ssize(start)).gcount()));
    file->clear();
    file->seekg(start.starts_with(utf8Mark) ? std::ssize(utf8Mark) : 0);
    if (!isMarkedAsUtf16(start) && start.find('\0') == std::string::npos) return file;
  }
  return std::make_unique<std::istringstream>(readTextFile(path, maxBytes));
}

void writeFile(const std::filesystem::path& path, std::string_view text) {
  AtomicFile file(path);
  file.write(text);
  file.commit();
}

void requireWritable(const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || fs::is_fifo(path, ignored)) return;  // opening a pipe would end its reader's input
  if (path.has_parent_path() && fs::status(path.parent_path(), ignored).type() == fs::file_type::not_found)
    throw WriteError("cannot write {}: there is no folder {}. Make it first", path.string(),
                     path.parent_path().string());
  const AtomicFile trial(path);
}

fs::path unusedFileName(std::string_view stem, std::string_view ending) {
  std::error_code ignored;
  for (int number = 1;; ++number) {
    fs::path path = fmt::format("{}-{:03}{}", stem, number, ending);
    if (!fs::exists(fs::symlink_status(path, ignored))) return path;
  }
}

std::vector<fs::path> filesEndingIn(std::string_view ending) {
  std::error_code ignored;
  std::set<std::pair<fs::file_time_type, fs::path>, std::greater<>> byAge;
  for (const fs::directory_entry& entry : fs::directory_iterator(".", ignored)) {
    if (entry.path().extension() == ending)
      byAge.emplace(entry.last_write_time(ignored), entry.path().filename());
  }
  std::vector<fs::path> paths;
  paths.reserve(byAge.size());
  for (const auto& [time, path] : byAge) paths.push_back(path);
  return paths;
}

}  // namespace balls
