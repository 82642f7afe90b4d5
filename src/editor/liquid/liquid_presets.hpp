// Liquids that suit the scene at hand.
#pragma once

#include "session/session.hpp"

namespace balls {

enum class LiquidKind { water, oil, honey };
inline const Names liquidKindNames{"water", "oil", "honey"};

/// A source of that liquid, named after it, which still lacks its region, its rate and its speed. Its
/// particles are as large as those that are there or, if there are none, as small as the device can keep up
/// with. Its density is the real one, unless all else in the scene is far lighter.
Emitter usualLiquid(const Session& session, LiquidKind kind);

/// How many particles of this radius fill so many m². Throws Error if that is next to none.
std::uint64_t particlesFor(double area, double radius, std::string_view name);
/// Gives the liquids that have been pasted, moved or resized the counts with which their particles keep their
/// size.
void recountLiquids(const Session& session, Scene& edited);

/// For a component that is set free in a scene with a liquid: it floats.
Body floatingBody(const Session& session, Component component);
/// Before the first liquid comes: bodies that still have the mass that they were drawn with get such a one.
void weighBodiesForLiquid(const Session& session, Scene& edited);

/// Turns the balls of a group or an emitter into water, or a liquid into balls of the usual size.
Set liquidSwitch(const Session& session, Item item, bool isLiquid);

}  // namespace balls
