#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// For Open and Save as: the recent files, a folder's contents, and a name.
class FileBrowser {
 public:
  /// In the present window.
  void draw(Workspace& space, bool isNew);

 private:
  void enter(const std::filesystem::path& folder);
  void drawLists(Workspace& space);
  void confirm(Workspace& space);

  std::filesystem::path folder_;
  std::vector<std::pair<bool, std::string>> entries_;  // whether it is a file, and its name
  std::vector<std::filesystem::path> recent_;
  std::string name_;
  std::string problem_;
  std::filesystem::path replaces_;  // the user has been told that it exists
  bool wantsFocus_ = false;
};

}  // namespace balls
