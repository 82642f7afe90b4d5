// What the window remembers between runs.
#pragma once

#include "core/stopwatch.hpp"
#include "session/session.hpp"

namespace balls {

/// Those that still exist, the latest first.
std::vector<std::filesystem::path> recentFiles();
/// Does nothing if the list cannot be written.
void noteRecentFile(const std::filesystem::path& path);

/// Keeps a copy of unsaved work, in a file named after this process.
class Autosave {
 public:
  Autosave();

  /// Now and then. Writes the copy if it is out of date, and removes it if there is nothing left to lose.
  void update(const Session& session, bool atOnce = false);
  void discard();
  /// Removes the orphan, and looks for another.
  void dropOrphan();

  /// Empty while there is no copy.
  [[nodiscard]] const std::filesystem::path& written() const { return written_; }

  std::filesystem::path orphan;  ///< the newest that a run which is over has left, or empty

 private:
  std::filesystem::path written_;
  std::tuple<const Document::Source*, std::uint64_t> state_;
  Stopwatch sinceWriting_;
};

}  // namespace balls
