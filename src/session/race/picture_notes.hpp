#pragma once

#include "io/pictures/png.hpp"
#include "session/session.hpp"

namespace balls {

/// For a picture of the session: its scene as it starts or, if that no longer describes the balls, as it
/// stands.
PictureNotes pictureNotes(const Session& session);

}  // namespace balls
