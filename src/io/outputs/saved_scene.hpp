// Scene files that Balls writes. A checksum in their heading tells them from those that a hand has written or
// changed.
#pragma once

#include "io/outputs/set_aside.hpp"
#include "model/provenance.hpp"
#include "model/scene.hpp"

namespace balls {

/// Whether this is the text of a scene just as Balls saved it.
bool isAsSaved(std::string_view text);

/// Has the scene name each kernel's file in place of its text, where that is one of its files, lies in
/// `folder` and is unchanged. The file can then still be edited.
Scene withKernelFiles(Scene scene, const std::filesystem::path& folder);

/// A file there that has a hand's work in it is first copied aside, with a warning.
void saveScene(const std::filesystem::path& path, Scene scene, const Provenance& provenance,
               const Warn& warn);

}  // namespace balls
