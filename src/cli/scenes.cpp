#include "cli/commands.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"

namespace balls {

int scenesCommand(const Request& request) {
  const std::string name = request.scene.value_or("");
  const bool isChanged = !request.changes.values.empty() || request.count || !request.load.empty() ||
                         endingOf(name) == ".toml" || isPicturePath(name);
  if (isChanged && !request.scene && request.load.empty())
    throw Error("name the scene that is to be changed");
  if (request.scene || isChanged) {
    const std::string text = isChanged ? sceneToToml(startBeforeSnapshot(requestedScene(request)))
                                       : builtInSceneText(*request.scene);
    if (request.json)
      printReport({{"name", request.scene.value_or(request.load.string())}, {"text", text}}, true);
    if (!request.json) say("{}", text);
    return 0;
  }
  Json list = Json::array();
  for (const std::string_view own : builtInSceneNames()) {
    const Scene scene = loadScene(std::string(own));
    list.push_back({{"name", own}, {"description", scene.description}});
    if (!request.json) say("{:<15}{}\n", own, scene.description);
  }
  if (request.json) printReport({{"scenes", list}}, true);
  return 0;
}

}  // namespace balls
