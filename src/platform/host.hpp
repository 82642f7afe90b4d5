// What the program asks of the operating system, beyond the standard library.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

namespace balls {

/// In bytes: the machine's memory, or less if this process is held to less.
std::uint64_t hostMemory();

/// Where the program keeps what it remembers of this user between runs. It may not exist yet.
std::filesystem::path stateFolder();
/// Likewise for what it could work out again.
std::filesystem::path cacheFolder();

/// This program's own file. Throws std::system_error if the system does not tell.
std::filesystem::path programPath();

std::uint64_t processId();
bool isRunning(std::uint64_t process);

/// False if the system lacks the library behind every OpenCL call, which must then not be made.
bool hasOpenClLoader();

/// For writing and reading back. It goes when it is closed or the program dies. Null if it cannot be made.
std::FILE* openTemporaryFile();

}  // namespace balls
