// The program's arguments and its standard streams. A stream that is closed, or has lost its reader, stops
// nothing.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace balls {

/// Call it first. Returns the arguments, with the program's name, in UTF-8.
std::vector<std::string> openConsole(int argc, char** argv);

bool stderrIsTerminal();
/// Whether someone can see a question on stderr, and answer it on stdin.
bool canAskInTerminal();
/// One line of stdin.
std::string answerFromTerminal();
/// In a terminal, goes back to the start of stderr's line and empties it.
void clearProgressLine();

/// For a library that prints what we report ourselves. `action` must not throw.
void withoutStderr(const std::function<void()>& action);

/// A program that Windows starts from an icon gets a console of its own. This closes such a one, and from
/// then on tellFailure() shows a box.
void leaveOwnConsole();
/// The message that the program ends with.
void tellFailure(const char* message);

/// As printable() makes it.
void printText(std::FILE* stream, std::string_view text);
/// Throws Error if stdout has refused what it was given, as a full disk does.
void requireResultWritten();

template <typename... Args>
void printTo(std::FILE* stream, fmt::format_string<Args...> format, Args&&... args) {
  printText(stream, fmt::format(format, std::forward<Args>(args)...));
}

/// A result, on stdout.
template <typename... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
  printTo(stdout, format, std::forward<Args>(args)...);
}

/// Progress or a warning, on stderr.
template <typename... Args>
void tell(fmt::format_string<Args...> format, Args&&... args) {
  printTo(stderr, format, std::forward<Args>(args)...);
}

}  // namespace balls
