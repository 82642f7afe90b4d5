#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/error.hpp"

namespace balls {
namespace fs = std::filesystem;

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
  throw Error(
      "cannot write {}: {}. {}", path_.string(), std::strerror(errno),
      isCommitted_ ? "It keeps what was written before" : "Any earlier file of that name is unchanged");
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::writeAt(std::uint64_t offset, std::string_view bytes) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail();
  write(bytes);
  lseek(descriptor_, 0, SEEK_END);
}

void AtomicFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  isCommitted_ = true;
}

}  // namespace balls
