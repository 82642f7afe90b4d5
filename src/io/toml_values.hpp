// TOML's syntax, and its plain values as the members of a scene. Only the scene reader needs this.
#pragma once

#include <toml++/toml.h>

#include "model/field.hpp"

namespace balls {

/// The Error for bad syntax has the place, and advice.
toml::table parseToml(std::string_view text, const std::string& fileName);

/// A string, or a number or a boolean as text.
std::string scalarText(const toml::node& node);

/// For any field but a table, a list of tables or a list of balls. Throws Error for a bad value.
void decode(const toml::node& node, const Field& field);

}  // namespace balls
