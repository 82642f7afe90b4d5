#pragma once

#include "model/scene.hpp"

namespace balls {

/// What is being edited, and how far that has got. Undo keeps copies, which all share one Source until
/// another scene is opened.
struct Document {
  struct Source {
    Scene opened;                  ///< or as last saved
    std::string origin{};          ///< the name or the file that would open it again
    std::filesystem::path file{};  ///< that Save writes, if it has one of its own
    std::uint64_t openedRevision = 0, savedRevision = 0, lastRevision = 0;
  };

  void noteEdit(bool builds) {
    revision = ++source->lastRevision;
    isBuilt |= builds;
  }
  void noteSaved() const { source->savedRevision = revision; }
  /// Turning the dials of a built-in scene is no work to lose.
  [[nodiscard]] bool hasUnsavedWork() const {
    return revision != source->savedRevision && (isBuilt || !source->file.empty());
  }

  std::shared_ptr<Source> source;
  std::uint64_t revision = 0;  ///< no two states of a scene have the same
  bool isBuilt = false;        ///< more has changed than the world's settings and the plots
};

}  // namespace balls
