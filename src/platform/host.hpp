// What the program asks of the operating system, beyond the standard library.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace balls {

/// In bytes: the machine's memory, or less if this process is held to less.
std::uint64_t hostMemory();

bool stderrIsTerminal();

/// For a library that prints what we report ourselves. `action` must not throw.
void withoutStderr(const std::function<void()>& action);

/// Where the program keeps what it remembers of this user between runs. It may not exist yet.
std::filesystem::path stateFolder();
std::uint64_t processId();
bool isRunning(std::uint64_t process);

/// To UTF-8. Throws Error if it is damaged.
std::string fromUtf16(std::string bytes, bool bigEndian);

/// From now on the first Ctrl+C, or SIGTERM, only sets interrupted(); a second one ends the program.
void catchInterrupts();
bool interrupted();
/// 0, or the shell's usual status for the signal that was caught.
int interruptStatus();

}  // namespace balls
