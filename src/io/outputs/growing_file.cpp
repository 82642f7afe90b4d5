#include "io/outputs/growing_file.hpp"

#include <zlib.h>

#include <fstream>
#include <utility>

namespace balls {
namespace {

constexpr std::uint32_t longestTail = 4096;

}  // namespace

std::uint32_t checksumOf(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

bool FileMark::isIn(const std::filesystem::path& path) const {
  std::error_code ignored;
  if (tailSize == 0 || tailSize > std::min<std::uint64_t>(size, longestTail) ||
      !is_regular_file(path, ignored))
    return false;
  std::ifstream file(path, std::ios::binary);
  std::string tail(tailSize, '\0');
  return file.seekg(static_cast<std::streamoff>(size - tailSize)).read(tail.data(), tailSize) &&
         checksumOf(tail) == tailSum;
}

GrowingFile::GrowingFile(const std::filesystem::path& path, const FileMark& from)
    : file_(path, from.size > 0), whole_(from), end_(from) {
  if (from.size > 0) file_.cutTo(from.size);
}

std::uint64_t GrowingFile::append(std::string_view bytes) {
  if (bytes.empty()) return end_.size;
  try {
    file_.write(bytes);
  } catch (const WriteError&) {
    file_.cutTo(whole_.size);
    throw;
  }
  end_.tailSize = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), longestTail));
  end_.tailSum = checksumOf(bytes.substr(bytes.size() - end_.tailSize));
  return std::exchange(end_.size, end_.size + bytes.size());
}

void GrowingFile::overwrite(std::uint64_t offset, std::string_view bytes) {
  file_.writeAt(offset, bytes);
  file_.writeAt(end_.size, {});
}

void GrowingFile::endRecord() {
  if (!file_.isCommitted()) file_.commit();
  if (!file_.isStream()) whole_ = end_;
}

}  // namespace balls
