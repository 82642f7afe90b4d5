#include "platform/piped_program.hpp"

#include <utility>

#include "platform/windows/win32.hpp"

namespace balls {
namespace {

// So that the program's C runtime reads it back as it was. Backslashes are special only before a quote.
std::string quotedArgument(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

}  // namespace

PipedProgram::PipedProgram(std::vector<std::string> arguments, const std::filesystem::path& errors) {
  std::wstring line;
  for (const std::string& argument : arguments) line += widened(quotedArgument(argument)) + L' ';

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
  require(CreatePipe(&start.hStdInput, &pipe_, &inherited, 1 << 20) != 0);
  SetHandleInformation(pipe_, HANDLE_FLAG_INHERIT, 0);
  if (errors.empty()) {
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_ERROR_HANDLE), GetCurrentProcess(),
                    &start.hStdError, 0, TRUE, DUPLICATE_SAME_ACCESS);
  } else {
    start.hStdError = CreateFileW(errors.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  }
  start.hStdOutput = start.hStdError;
  // With no console it misses the user's Ctrl+C, and can finish its work.
  PROCESS_INFORMATION started{};
  const BOOL hasStarted = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                                         nullptr, nullptr, &start, &started);
  const DWORD failure = GetLastError();
  CloseHandle(start.hStdInput);
  CloseHandle(start.hStdError);
  if (hasStarted == 0) {
    CloseHandle(pipe_);
    throw std::system_error(static_cast<int>(failure), std::system_category());
  }
  CloseHandle(started.hThread);
  process_ = started.hProcess;
}

PipedProgram::~PipedProgram() {
  if (pipe_ != nullptr) finish();
  CloseHandle(process_);
}

bool PipedProgram::write(std::span<const std::byte> bytes) const {
  for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
    if (WriteFile(pipe_, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == 0)
      return false;
  }
  return true;
}

bool PipedProgram::hasEnded() const {
  return WaitForSingleObject(process_, 0) != WAIT_TIMEOUT;
}

void PipedProgram::kill() const {
  TerminateProcess(process_, 1);
}

bool PipedProgram::finish() {
  CloseHandle(std::exchange(pipe_, nullptr));
  WaitForSingleObject(process_, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process_, &status);
  constexpr DWORD aborted = 3, firstException = 0x80000000;
  hasCrashed_ = status == aborted || status >= firstException;
  return status == 0;
}

}  // namespace balls
