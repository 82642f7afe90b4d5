#include "platform/native_file.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"

namespace balls {
namespace {

HANDLE handleOf(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);
}

}  // namespace

// Shared in every way, so that it can be renamed, or written by ffmpeg, while it is open.
NativeFile::NativeFile(std::filesystem::path path, Opening opening)
    : path_(std::move(path)), isDraft_(opening == Opening::draft) {
  HANDLE handle =
      CreateFileW(path_.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, isDraft_ ? CREATE_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  require(handle != INVALID_HANDLE_VALUE);
  handle_ = reinterpret_cast<std::intptr_t>(handle);
}

NativeFile::~NativeFile() {
  CloseHandle(handleOf(handle_));
  if (isDraft_) DeleteFileW(path_.c_str());
}

void NativeFile::write(std::string_view bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 24));
    require(WriteFile(handleOf(handle_), bytes.data(), size, &written, nullptr) != 0);
  }
}

void NativeFile::seek(std::uint64_t offset) const {
  require(SetFilePointerEx(handleOf(handle_), {.QuadPart = static_cast<LONGLONG>(offset)}, nullptr,
                           FILE_BEGIN) != 0);
}

void NativeFile::cutTo(std::uint64_t size) const {
  seek(size);
  require(SetEndOfFile(handleOf(handle_)) != 0);
}

void NativeFile::sync() const {
  require(FlushFileBuffers(handleOf(handle_)) != 0);
}

// A virus scanner opens each new file for a moment, during which it can be neither moved nor replaced.
void NativeFile::publish(const std::filesystem::path& target) {
  for (int tries = 1; MoveFileExW(path_.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
    require(tries < 40 &&
            (GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION));
    Sleep(50);
  }
  path_ = target;
  isDraft_ = false;
}

std::filesystem::path NativeFile::reachablePath() const {
  return path_;
}

}  // namespace balls
