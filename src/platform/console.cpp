#include "platform/console.hpp"

#include <cerrno>
#include <cstring>
#include <system_error>

#include "core/error.hpp"

namespace balls {
namespace {

int stdoutFailure = 0;

void printRaw(std::FILE* stream, std::string_view text) {
  int failure = 0;
  try {
    fmt::print(stream, "{}", text);
    if (std::fflush(stream) != 0) failure = errno;
  } catch (const std::system_error& error) {
    failure = error.code().value();
  }
  // Windows says EINVAL of a pipe with no reader.
  if (stream == stdout && failure != 0 && failure != EPIPE && failure != EINVAL) stdoutFailure = failure;
}

}  // namespace

void printText(std::FILE* stream, std::string_view text) {
  printRaw(stream, printable(text));
}

void clearProgressLine() {
  if (stderrIsTerminal()) printRaw(stderr, "\r\033[K");
}

std::string answerFromTerminal() {
  std::string line;
  for (int letter = 0; (letter = std::getchar()) != EOF && letter != '\n';) line += static_cast<char>(letter);
  return line;
}

void requireResultWritten() {
  if (stdoutFailure != 0) throw Error("cannot write the result to stdout: {}", std::strerror(stdoutFailure));
}

}  // namespace balls
