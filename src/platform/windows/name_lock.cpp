#include "platform/name_lock.hpp"

#include "core/parse.hpp"
#include "platform/windows/win32.hpp"

namespace balls {

// A named object exists for as long as any process has it open.
NameLock::NameLock(const std::filesystem::path& path) {
  const std::string name =
      fmt::format("balls-output-{:016x}", std::hash<std::string>()(lowerCase(path.generic_string())));
  const std::wstring wide = widened(name);
  HANDLE handle = CreateMutexW(nullptr, FALSE, wide.c_str());
  wasTaken_ = handle != nullptr && GetLastError() == ERROR_ALREADY_EXISTS;
  handle_ = reinterpret_cast<std::intptr_t>(handle);
}

NameLock::~NameLock() {
  CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace balls
