#include "session/race/picture_notes.hpp"

#include "io/pictures/scene_picture.hpp"
#include "session/edits/present_scene.hpp"
#include "session/saving.hpp"
#include "session/standing.hpp"

namespace balls {

PictureNotes pictureNotes(const Session& session) {
  const Design& design = session.runner.design();
  Simulation& simulation = session.simulation();
  std::optional<Scene> scene;
  // A timeline may need the groups as they were made, and not as lists.
  if (!design.describesBalls() && simulation.count() <= maxBallsInPicture && design.scene.timeline.empty()) {
    scene = presentScene(resumable(design, session.runner.viewScript(), simulation, simulation.time()),
                         simulation);
    allowOverlaps(*scene);
  } else if (design.hasRecipe || session.opened().snapshot) {
    scene = startingScene(session, true);
  }
  return pictureNotes(scene ? &*scene : nullptr, provenanceOf(session));
}

}  // namespace balls
