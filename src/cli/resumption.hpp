// How `balls run` carries on from a snapshot that another has saved.
#pragma once

#include "cli/request.hpp"

namespace balls {

RunRecord recordOf(const Request& request, const Session& session, const SeriesFiles& files);

/// With no length of its own, the request finishes the saved run, and takes over its outputs. With one it
/// runs on for so long, and a log or a trajectory that the saved run wrote grows. Throws Error if that cannot
/// be done.
Request resumed(Request request, const Scene& scene);

void tellWhichGrow(const SeriesRequest& series);

}  // namespace balls
