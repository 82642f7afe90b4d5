#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/atomic_file.hpp"

namespace balls {

/// For bytes. Throws Error if it cannot be read.
std::ifstream openFile(const std::filesystem::path& path);

/// The whole file. Throws Error if it cannot be read, or is longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes, bool mustBeText = false);

/// As readFile(), in UTF-8 without a byte-order mark. UTF-16 that has one is converted.
std::string readTextFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// That same text, as a stream that can seek. A pipe, or UTF-16, is read into memory for that, up to
/// `maxBytes`.
std::unique_ptr<std::istream> openTextFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// Whole, or not at all.
void writeFile(const std::filesystem::path& path, std::string_view text);

/// Throws Error unless an AtomicFile could be written there. For use before a long run. An empty path passes.
void requireWritable(const std::filesystem::path& path);

/// STEM-001ENDING in the current folder, or the first later number that is free.
std::filesystem::path unusedFileName(std::string_view stem, std::string_view ending);

/// Those in the current folder, the last one written first.
std::vector<std::filesystem::path> filesEndingIn(std::string_view ending);

}  // namespace balls
