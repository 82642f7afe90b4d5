#include "platform/native_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace balls {
namespace {

void require(bool hasSucceeded) {
  if (!hasSucceeded) throw std::system_error(errno, std::generic_category());
}

// -1 on macOS, and on a file system such as FAT or NFS.
int openNameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (access(fmt::format("/proc/{}/fd", getpid()).c_str(), X_OK) == 0)
    return open((folder / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#endif
  return -1;
}

}  // namespace

NativeFile::NativeFile(std::filesystem::path path, Opening opening)
    : path_(std::move(path)), isDraft_(opening == Opening::draft) {
  if (isDraft_) handle_ = openNameless(path_.parent_path());
  isNameless_ = handle_ >= 0;
  if (!isNameless_)
    handle_ =
        open(path_.c_str(), O_WRONLY | O_CLOEXEC | (isDraft_ ? O_CREAT | O_TRUNC | O_NOFOLLOW : 0), 0666);
  require(handle_ >= 0);
}

NativeFile::~NativeFile() {
  close(static_cast<int>(handle_));
  if (isDraft_ && !isNameless_) unlink(path_.c_str());
}

void NativeFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
    require(written >= 0 || errno == EINTR);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void NativeFile::seek(std::uint64_t offset) const {
  require(lseek(static_cast<int>(handle_), static_cast<off_t>(offset), SEEK_SET) >= 0);
}

void NativeFile::cutTo(std::uint64_t size) const {
  require(ftruncate(static_cast<int>(handle_), static_cast<off_t>(size)) == 0);
  seek(size);
}

void NativeFile::sync() const {
  require(fsync(static_cast<int>(handle_)) == 0);
}

// A link cannot replace a file, so for an instant the draft has its own name.
void NativeFile::publish(const std::filesystem::path& target) {
  if (isNameless_) {
    require(linkat(AT_FDCWD, reachablePath().c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    isNameless_ = false;
  }
  require(rename(path_.c_str(), target.c_str()) == 0);
  path_ = target;
  isDraft_ = false;
}

std::filesystem::path NativeFile::reachablePath() const {
  return isNameless_ ? std::filesystem::path(fmt::format("/proc/{}/fd/{}", getpid(), handle_)) : path_;
}

}  // namespace balls
