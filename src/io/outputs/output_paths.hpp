// What is asked of an output's name, before the work starts. Each check throws Error, and passes over an
// empty path.
#pragma once

#include <filesystem>
#include <vector>

namespace balls {

enum class Output { save, log, trajectory, screenshot, contacts };

/// In lower case, with its dot.
std::string endingOf(const std::filesystem::path& path);
bool isTrajectoryPath(const std::filesystem::path& path);
bool isLammpsDataPath(const std::filesystem::path& path);

/// Its ending must be that of a format which this output has, or else say nothing about the format.
void requireFittingEnding(const std::filesystem::path& path, Output output);

/// Through any links, and whether or not they exist yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// No output may be an input, or another output.
void requireApart(const std::vector<std::filesystem::path>& outputs,
                  const std::vector<std::filesystem::path>& inputs);

}  // namespace balls
