#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "io/scene_file.hpp"

namespace balls {

int scenesCommand(const Request& request) {
  if (request.scene) {
    const std::string text = builtInSceneText(*request.scene);
    if (request.json) printReport({{"name", *request.scene}, {"text", text}}, true);
    if (!request.json) fmt::print("{}", text);
    return 0;
  }
  Json list = Json::array();
  for (const std::string_view name : builtInSceneNames()) {
    const Scene scene = loadScene(std::string(name));
    list.push_back({{"name", name}, {"description", scene.description}});
    if (!request.json) fmt::print("{:<15}{}\n", name, scene.description);
  }
  if (request.json) printReport({{"scenes", list}}, true);
  return 0;
}

}  // namespace balls
