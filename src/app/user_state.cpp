#include "app/user_state.hpp"

#include <fstream>

#include "io/files.hpp"
#include "platform/host.hpp"
#include "session/saving.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view autosavePrefix = "autosave-";

fs::path newestOrphan() {
  std::error_code ignored;
  fs::path newest;
  for (const fs::directory_entry& entry : fs::directory_iterator(stateFolder(), ignored)) {
    const std::string name = entry.path().stem().string();
    const auto process =
        name.starts_with(autosavePrefix) ? toNumber(name.substr(autosavePrefix.size())) : std::nullopt;
    if (!process || !(*process > 0 && *process < 0x1p31) || isRunning(static_cast<std::uint64_t>(*process)))
      continue;
    if (newest.empty() || entry.last_write_time(ignored) > last_write_time(newest, ignored))
      newest = entry.path();
  }
  return newest;
}

}  // namespace

std::vector<fs::path> recentFiles() {
  std::vector<fs::path> paths;
  std::ifstream list(stateFolder() / "recent");
  std::error_code ignored;
  for (fs::path path; list >> path;) {
    if (is_regular_file(path, ignored)) paths.push_back(path);
  }
  return paths;
}

void noteRecentFile(const fs::path& path) {
  constexpr std::size_t maximum = 8;
  std::error_code ignored;
  const fs::path whole = weakly_canonical(absolute(path, ignored), ignored);
  std::vector<fs::path> paths = recentFiles();
  std::erase(paths, whole);
  paths.insert(paths.begin(), whole);
  paths.resize(std::min(paths.size(), maximum));
  create_directories(stateFolder(), ignored);
  std::ofstream list(stateFolder() / "recent");
  for (const fs::path& each : paths) list << each << '\n';
}

Autosave::Autosave() : orphan(newestOrphan()) {}

void Autosave::update(const Session& session, bool atOnce) {
  constexpr std::uint32_t maxListed = 20'000;  // more would stall the window
  if (!session.document.hasUnsavedWork()) return discard();
  const std::tuple state(session.document.source.get(), session.document.revision);
  if (!atOnce && (state == state_ || sinceWriting_.seconds() < 2)) return;
  state_ = state;
  sinceWriting_ = {};
  std::error_code ignored;
  create_directories(stateFolder(), ignored);
  const fs::path path = stateFolder() / fmt::format("{}{}.toml", autosavePrefix, processId());
  saveStart(session, path);
  written_ = path;
  if (!session.runner.design().describesBalls() && session.simulation().count() <= maxListed &&
      session.scene().timeline.empty() && std::isfinite(session.simulation().measure().energy()))
    savePresent(session, path);
}

void Autosave::discard() {
  std::error_code ignored;
  if (!written_.empty()) remove(std::exchange(written_, {}), ignored);
  state_ = {};
}

void Autosave::dropOrphan() {
  std::error_code ignored;
  orphan = remove(orphan, ignored) ? newestOrphan() : "";
}

}  // namespace balls
