// A picture that Balls saves carries its scene. Pictures travel, so it says nothing of the author's folders,
// and it can name no file of the reader's.
#pragma once

#include "io/pictures/png.hpp"
#include "model/provenance.hpp"
#include "model/scene.hpp"

namespace balls {

/// A picture carries no scene that lists more.
inline constexpr std::size_t maxBallsInPicture = 10'000;

inline constexpr std::string_view noSceneInPicture =
    "it carries no scene. Only a PNG that Balls has saved does, unless that lists over 10,000 balls, or a "
    "site or "
    "an editor has stripped it";

bool isPicturePath(const std::filesystem::path& path);

/// With the scene, unless there is none, or it is too long, or it is a snapshot's that cannot go back to its
/// start.
PictureNotes pictureNotes(const Scene* scene, Provenance provenance);

/// Throws Error unless these bytes are a PNG with a scene.
Scene sceneInPicture(std::string_view bytes, const std::string& name);

}  // namespace balls
