// Pairs and links refer to groups by name and to balls by id. These keep them right as either changes.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Has those of `next` use the new name of whatever was called otherwise in `old`.
void followRenames(const Scene& old, Scene& next);
/// Likewise for some links and joints alone.
void followRenames(const Scene& old, const Scene& next, std::span<Link> links, std::span<Joint> joints = {});

/// Drops those that name something that is no longer there.
void dropOrphans(Scene& scene);

/// `next` gives NO_BALL for a ball that has gone, whose links go too.
void renumberLinks(std::vector<Link>& links, const std::function<std::uint32_t(std::uint32_t)>& next);

/// Calls `resize`, which changes radii. The lengths of each pair then grow as those of the balls that it
/// names have.
void resizeWithPairs(Scene& scene, const std::function<void()>& resize);

/// Whether a chain or a mesh is made of this group.
bool isLinkedWhole(const Scene& scene, const Group& group);

}  // namespace balls
