#include "platform/console.hpp"

#include <fcntl.h>
#include <io.h>

#include "platform/windows/win32.hpp"
// It needs windows.h.
#include <shellapi.h>

namespace balls {
namespace {

bool hasLeftConsole = false;

}  // namespace

std::vector<std::string> openConsole(int /*argc*/, char** /*argv*/) {
  _setmode(_fileno(stdout), _O_BINARY);  // the same bytes as on other systems
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(errors, &mode) != 0)
    SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  // A folder of scenes from elsewhere must not be able to supply ffmpeg.
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");

  // argv has lost every letter that the system's code page lacks.
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int index = 0; index < count; ++index) words.push_back(narrowed(wide[index]));
  LocalFree(wide);
  return words;
}

bool stderrIsTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

bool canAskInTerminal() {
  DWORD mode = 0;
  return stderrIsTerminal() && GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) != 0;
}

void withoutStderr(const std::function<void()>& action) {
  action();
}

void leaveOwnConsole() {
  if (DWORD process = 0; !stderrIsTerminal() || GetConsoleProcessList(&process, 1) != 1) return;
  // The console's handles will be given to other files.
  if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0)
    std::freopen("NUL", "w", stdout);
  std::freopen("NUL", "w", stderr);
  hasLeftConsole = FreeConsole() != 0;
}

void tellFailure(const char* message) {
  tell("balls: {}\n", message);
  if (!hasLeftConsole) return;
  std::wstring text(std::char_traits<char>::length(message) + 1, L'\0');
  MultiByteToWideChar(CP_UTF8, 0, message, -1, text.data(), static_cast<int>(text.size()));
  MessageBoxW(nullptr, text.c_str(), L"Balls", MB_ICONERROR);
}

}  // namespace balls
