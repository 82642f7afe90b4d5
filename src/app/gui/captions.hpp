// The keys and words of a scene file, as the window says them.
#pragma once

#include "model/field.hpp"

namespace balls {

/// Of a key, which may lead through tables, as "drag.linear" does.
std::string captionOf(std::string_view key);
/// Of one of the words that a key takes.
std::string captionOfChoice(std::string_view word);
/// What the field at that key means, without what concerns only files and the command line.
std::string helpOf(const Field& field, std::string_view key);
/// What holds while it is left empty.
std::string absenceOf(const Field& field);
/// Such as "From 0 to 1" or "More than 0 m". It leaves out limits that only guard the arithmetic.
std::string limitsOf(const Field& field);

}  // namespace balls
