// Rules name other parts of the scene. These keep the names right as the parts are edited.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Has the rules of `next` use the new name of whatever was called otherwise in `old`.
void followRenamesInRules(const Scene& old, Scene& next);
/// Has the rules of these components forget the parts that `scene` lacks.
void dropOrphansOfRules(std::vector<Component>& components, const Scene& scene);

}  // namespace balls
