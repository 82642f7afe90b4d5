#include "setup/saving.hpp"

#include "core/parse.hpp"
#include "io/ball_csv.hpp"
#include "io/files.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"

namespace balls {

void saveSimulation(const std::filesystem::path& path, const Scene& scene, Simulation& simulation) {
  Scene now = scene;
  now.settings = simulation.settings();
  now.apparatus = simulation.apparatus();
  std::vector<Ball> balls = simulation.balls();
  if (isSnapshotPath(path)) {
    writeSnapshot(path, now, simulation.save(), balls, simulation.time());
  } else if (lowerCase(path.extension().string()) == ".toml") {
    now.apparatus.components = simulation.components().standing();
    now.groups = {{.count = balls.size(), .listed = std::move(balls)}};
    AtomicFile file(path);
    file.write(sceneToToml(now));
    file.commit();
  } else {
    writeBallCsv(path, balls);
  }
}

}  // namespace balls
