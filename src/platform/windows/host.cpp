#include "platform/host.hpp"

#include "platform/windows/win32.hpp"

namespace balls {

std::uint64_t hostMemory() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::filesystem::path stateFolder() {
  const wchar_t* local = _wgetenv(L"LOCALAPPDATA");
  return std::filesystem::path(local != nullptr ? local : L".") / "Balls";
}

std::filesystem::path cacheFolder() {
  return stateFolder() / "cache";
}

std::filesystem::path programPath() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), UNICODE_STRING_MAX_CHARS));
  require(!name.empty());
  return name;
}

std::uint64_t processId() {
  return GetCurrentProcessId();
}

bool isRunning(std::uint64_t process) {
  HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process));
  if (handle == nullptr) return false;
  const bool runs = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return runs;
}

// Only a driver brings OpenCL.dll, so the program is linked to load it at the first call.
bool hasOpenClLoader() {
  static const bool isThere = LoadLibraryW(L"OpenCL.dll") != nullptr;
  return isThere;
}

// tmpfile() would put it at the top of the drive, where few users may write.
std::FILE* openTemporaryFile() {
  std::wstring name(MAX_PATH, L'\0');
  if (GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"bal", 0, name.data()) == 0)
    return nullptr;
  return _wfopen(name.c_str(), L"w+bD");
}

}  // namespace balls
