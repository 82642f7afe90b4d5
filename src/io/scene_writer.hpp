#pragma once

#include "model/scene.hpp"

namespace balls {

/// TOML that parseScene() turns back into the same scene, with its user kernels and listed balls inside it.
std::string sceneToToml(Scene scene);

/// As TOML. Empty for a list of tables, or a group that lists no balls.
std::string valueText(const Field& field);

/// As TOML.
std::string quotedText(const std::string& text);
std::string numberText(double number);

/// Every key of a scene, in Markdown. It is the manual's page docs/reference.md.
std::string sceneReference();

/// What a field takes, such as "0 to 1" or its choices. Empty if that is anything of its type.
std::string allowedValues(const Field& field);

}  // namespace balls
