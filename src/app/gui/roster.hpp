// The controls of one frame by name, so that a script can find them wherever they lie.
#pragma once

#include <imgui.h>

#include <string>

namespace balls {

/// From now until takeRoster(), what is drawn is listed.
void beginRoster();
/// A line for each control: its kind, name and value, its middle in x and y, and whether it is in sight.
/// Tabs part them.
std::string takeRoster();

/// For those that follow in this panel, and whose id starts with "##".
void nameNextItems(std::string_view name);
/// Lists the last item.
void enrol(std::string_view kind, std::string_view name, std::string_view value = "");
void enrolAt(std::string_view kind, std::string_view name, std::string_view value, ImVec2 place,
             bool isInSight = true);

}  // namespace balls
