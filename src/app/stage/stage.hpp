#pragma once

#include "editor/recorder.hpp"
#include "editor/toolbox.hpp"
#include "render/camera.hpp"

namespace balls {

/// What the marks over the world show. It needs no window, so that a film can have them too.
struct Stage {
  const Playback& playback;
  const Session& session;
  const Toolbox& tools;
  const Recorder& recorder;
  const Camera& camera;
  bool isLight = false;
  bool showsLabels = true;
  bool isFilm = false;  ///< so nothing speaks of clicking or selecting
};

}  // namespace balls
