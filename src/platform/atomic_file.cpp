#include "platform/atomic_file.hpp"

#include <atomic>

#include "platform/host.hpp"

namespace balls {
namespace fs = std::filesystem;

// weakly_canonical() stops at a link whose target is missing.
fs::path followLinks(const fs::path& path) {
  constexpr int maxLinks = 40;
  std::error_code failure;
  fs::path reached = absolute(path, failure);
  for (int links = 0; links < maxLinks && is_symlink(reached, failure); ++links)
    reached = reached.parent_path() / read_symlink(reached, failure);
  const fs::path real = weakly_canonical(reached, failure);
  return failure ? reached.lexically_normal() : real;
}

AtomicFile::AtomicFile(fs::path path, bool continues) : path_(std::move(path)), isCommitted_(continues) {
  static std::atomic<unsigned> drafts = 0;
  attempt([&] {
    std::error_code failure;
    const fs::file_status status = fs::status(path_, failure);
    if (failure == std::errc::filename_too_long || failure == std::errc::too_many_symbolic_link_levels)
      throw std::system_error(failure);
    isStream_ = fs::exists(status) && !fs::is_regular_file(status);
    // This also proves that a file which is to be replaced may be written.
    if (fs::exists(status) || continues) file_.emplace(path_, NativeFile::Opening::existing);
    if (isStream_ || continues) return;
    target_ = followLinks(path_);
    file_.emplace(target_.parent_path() / fmt::format("balls-{}-{}.part", processId(), drafts++),
                  NativeFile::Opening::draft);
    if (fs::exists(status)) fs::permissions(workingPath(), status.permissions(), failure);
  });
}

void AtomicFile::attempt(const std::function<void()>& action) const {
  try {
    action();
  } catch (const std::system_error& error) {
    std::string reason = error.code().message();
    reason.erase(reason.find_last_not_of(".\r\n") + 1);
    throw WriteError(
        "cannot write {}: {}. {}", path_.string(), reason,
        isCommitted_ ? "It keeps what was written before" : "Any earlier file of that name is unchanged");
  }
}

void AtomicFile::write(std::string_view bytes) {
  attempt([&] { file_->write(bytes); });
}

void AtomicFile::writeAt(std::uint64_t offset, std::string_view bytes) {
  attempt([&] { file_->seek(offset); });
  write(bytes);
}

void AtomicFile::cutTo(std::uint64_t size) {
  if (!isStream_) attempt([&] { file_->cutTo(size); });
}

void AtomicFile::commitAs(const fs::path& target) {
  path_ = target_ = target;
  commit();
}

void AtomicFile::commit() {
  if (isStream_) return;
  attempt([&] {
    file_->sync();
    if (!isCommitted_) file_->publish(target_);
  });
  isCommitted_ = true;
}

}  // namespace balls
