#include "app/dialogs/file_browser.hpp"

#include <imgui_stdlib.h>

#include "app/documents.hpp"
#include "io/frames/frame.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/snapshot.hpp"

namespace balls {
namespace fs = std::filesystem;

void FileBrowser::enter(const fs::path& folder) {
  std::error_code failure;
  fs::directory_iterator listing(folder, failure);
  problem_ = failure ? fmt::format("Cannot look into {}: {}", folder.string(), failure.message()) : "";
  if (failure) return;
  folder_ = weakly_canonical(absolute(folder, failure), failure);
  entries_.clear();
  for (; listing != fs::directory_iterator(); listing.increment(failure)) {
    const std::string name = listing->path().filename().string(), ending = endingOf(listing->path());
    const bool isFile = !listing->is_directory(failure);
    if (!name.starts_with('.') &&
        (!isFile || ending == ".toml" || ending == ".npz" || holdsBalls(name) || isPicturePath(name)))
      entries_.emplace_back(isFile, name);
  }
  std::ranges::sort(entries_, {},
                    [](const auto& own) { return std::pair(own.first, lowerCase(own.second)); });
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
}

void FileBrowser::confirm(Workspace& space) {
  std::error_code ignored;
  wantsFocus_ = true;
  if (trimmed(name_).empty()) return;
  fs::path path = folder_ / trimmed(name_);
  if (is_directory(path, ignored)) {
    name_.clear();
    return enter(path);
  }
  const bool saves = space.dialog == Dialog::saveAs;
  const bool hasEnding = isSnapshotPath(path) || endingOf(path) == ".toml";
  if (!hasEnding && (saves || !exists(path, ignored))) path += ".toml";
  if (saves && exists(path, ignored) && !equivalent(path, space.session.document.source->file, ignored) &&
      std::exchange(replaces_, path) != path) {
    problem_ = fmt::format("{} exists. Save again to replace it.", path.filename().string());
    return;
  }
  space.defer([this, path, saves](Workspace& own) {
    try {
      if (saves) return saveDocumentAs(own, path);
      if (std::error_code failure; !exists(path, failure))
        throw Error("There is no {} here.", path.filename().string());
      askToOpen(own, path.string());
    } catch (const Error& error) {
      if (own.dialog == Dialog::none) throw;
      problem_ = error.what();
    }
  });
}

void FileBrowser::drawLists(Workspace& space) {
  const float height = std::clamp(screenSize().y - px(260), px(40), px(300));
  const float width = std::clamp(screenSize().x - px(80), px(200), px(680));
  std::optional<fs::path> picked;
  const auto offer = [&](const fs::path& path, bool isFile) {
    const std::string text = fmt::format("{}  {}", icon(isFile ? 0xF016 : 0xF07B), path.filename().string());
    if (entry(text, isFile && folder_ / name_ == path, ImGuiSelectableFlags_AllowDoubleClick)) picked = path;
  };
  ImGui::BeginChild("recent", {0.3F * width, height}, true);
  dim("Recent");
  for (const fs::path& path : recent_) {
    offer(path, true);
    tooltip(path.string());
  }
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginChild("folder", {0.7F * width, height}, true);
  for (const auto& [isFile, name] : entries_) offer(folder_ / name, isFile);
  ImGui::EndChild();
  if (!picked) return;
  std::error_code ignored;
  const bool isFolder = is_directory(*picked, ignored);
  const bool isDouble = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (isFolder && isDouble) return;  // its first click has gone in already
  enter(isFolder ? *picked : picked->parent_path());
  if (!isFolder) name_ = picked->filename().string();
  if (isDouble) confirm(space);
  wantsFocus_ = true;
}

void FileBrowser::draw(Workspace& space, bool isNew) {
  const bool saves = space.dialog == Dialog::saveAs;
  if (isNew) {
    const fs::path& file = space.session.document.source->file;
    enter(file.has_parent_path() ? file.parent_path() : folder_.empty() ? "." : folder_);
    recent_ = recentFiles();
    name_ = !saves         ? ""
            : file.empty() ? "my-" + fs::path(documentName(space.session)).stem().string()
                           : file.filename().string();
    if (name_ == "my-empty") name_ = "my-scene";
    replaces_.clear();
    wantsFocus_ = true;
  }
  heading(saves ? "Save as" : "Open");
  if (const auto typed = textBox("##folder", folder_.string(), -1)) enter(*typed);
  drawLists(space);
  if (saves) {
    const bool mustBePresent = savesPresent(space) && !space.files.savesPresent;
    ImGui::BeginDisabled(mustBePresent);
    if (ImGui::RadioButton("As it starts", !savesPresent(space))) space.files.savesPresent = false;
    enrol("button", "As it starts");
    ImGui::EndDisabled();
    tooltip(mustBePresent
                ? "Balls have been added or removed by hand. Go back to the start to save it without those"
                : "As after going back to the start, so without balls that were poured since");
    ImGui::SameLine();
    if (ImGui::RadioButton("As it stands now", savesPresent(space))) space.files.savesPresent = true;
    enrol("button", "As it stands now");
    tooltip("With every ball where it is",
            "End the name in .npz for a snapshot, which carries on to the bit.");
  }
  // A new window is hidden in its first frame, and takes no focus then.
  if (wantsFocus_ && !ImGui::IsWindowAppearing() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    ImGui::SetWindowFocus();  // or ImGui 1.90.1 would leave it in a list that was clicked
    ImGui::SetKeyboardFocusHere();
    wantsFocus_ = false;
  }
  ImGui::SetNextItemWidth(-px(172));
  const bool isEntered = ImGui::InputTextWithHint(
      "##name", "Name", &name_, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (button(saves ? "Save" : "Open", true, px(80)) || isEntered) confirm(space);
  ImGui::SameLine();
  if (button("Cancel", false, px(80))) space.defer(closeDialog);
  remark(problem_.empty() ? " " : problem_, errorColour());
}

}  // namespace balls
