// The balls that a scene names by id: in links, for the camera, in plots and readouts, and in its timeline.
#pragma once

#include <map>

#include "io/scene_reader.hpp"

namespace balls {

/// Is told the key that holds an id, and returns the id that it is to hold.
using Renumber = std::function<std::uint32_t(std::string_view key, std::uint32_t id)>;
/// All but those of its links and its timeline.
void renumberShown(Scene& scene, const Renumber& next);

/// Apart from those of links, each with the key that names it.
using NamedBalls = std::map<std::uint32_t, std::string_view>;
NamedBalls namedBallsOf(const Scene& scene);

/// The scene had the groups `oldGroups` before their counts changed. Each id in it goes on naming the same
/// ball. Throws Error if that has gone, unless `changes` are about to replace what names it.
void followCounts(std::vector<Group> oldGroups, Scene& scene, const Set& changes);

/// Whether anything in it could make a ball after the start.
bool makesMoreBalls(const Scene& scene);

/// Throws Error if it names a ball that it will never have. The `known` ones are let through, since
/// a saved scene may outlive a ball.
void requireNamedBalls(const Scene& scene, const NamedBalls& known);

}  // namespace balls
