// The Windows API. The program's text is UTF-8 throughout, and utf8_paths.cpp sees to it that a path's is.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>
#include <system_error>

namespace balls {

inline void require(bool hasSucceeded) {
  if (!hasSucceeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

inline std::wstring widened(const std::string& text) {
  return std::filesystem::path(text).native();
}

inline std::string narrowed(std::wstring_view text) {
  return std::filesystem::path(text).string();
}

}  // namespace balls
