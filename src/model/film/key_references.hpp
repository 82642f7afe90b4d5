// Rules and a lesson's controls name other parts of the scene. These keep the names right as the parts are
// edited.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// A part's name as one word of a key.
std::string keyWord(const std::string& name);

/// Has those of `next` use the new name of whatever was called otherwise in `old`.
void followRenamesInKeys(const Scene& old, Scene& next);
/// Has the rules of these components forget the parts that `scene` lacks.
void dropOrphansOfRules(std::vector<Component>& components, const Scene& scene);

}  // namespace balls
