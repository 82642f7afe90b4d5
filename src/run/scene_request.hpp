// The scene that a command line or a program asks for.
#pragma once

#include "io/frames/frame.hpp"
#include "io/scene_reader.hpp"

namespace balls {

struct SceneRequest {
  std::optional<std::string> scene{};
  std::optional<std::uint64_t> count{};
  Set changes{};  ///< --set, and the flags that are short for it
  std::optional<std::size_t> device{};
  std::filesystem::path load{};
  std::optional<FrameNumber> loadFrame{};

  /// Whether a word names a file for `load`, and not a scene.
  static bool isToLoad(const std::string& word);
  /// A scene's name or file, or a file to load.
  void takeSceneWord(const std::string& word);
};

/// With the changes, the count and the loaded balls applied. One that is shown on a GPU may take more balls:
/// `shownOnGpu` tells how many that GPU can show, or 0 if there is none.
Scene sceneFor(const SceneRequest& request, const std::string& fallback = "bounce",
               const std::function<std::uint64_t()>& shownOnGpu = {});

/// The files that it was made from.
std::vector<std::filesystem::path> inputsOf(const SceneRequest& request, const Scene& scene);

/// The same for a scene that has been read, with no balls to load.
Scene sceneFrom(Scene scene, const Set& changes, std::optional<std::uint64_t> count);
/// And for these balls alone.
Scene sceneAround(BallFrame frame, const std::string& name, const Set& changes);

}  // namespace balls
