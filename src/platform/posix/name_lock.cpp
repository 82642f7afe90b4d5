#include "platform/name_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <string>

namespace balls {

// The name picks one byte of its folder. A folder can only be opened for reading, and so only takes shared
// locks; but once we hold one, the system tells whether anyone else does.
NameLock::NameLock(const std::filesystem::path& path)
    : handle_(open(path.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
#ifdef F_OFD_SETLK
  constexpr int take = F_OFD_SETLK, ask = F_OFD_GETLK;
#else
  constexpr int take = F_SETLK, ask = F_GETLK;
#endif
  struct flock byte {};
  byte.l_type = F_RDLCK;
  byte.l_whence = SEEK_SET;
  byte.l_start = static_cast<off_t>(std::hash<std::string>()(path.filename().string()) >> 2);
  byte.l_len = 1;
  if (fcntl(static_cast<int>(handle_), take, &byte) != 0) return;
  byte.l_type = F_WRLCK;
  wasTaken_ = fcntl(static_cast<int>(handle_), ask, &byte) == 0 && byte.l_type != F_UNLCK;
}

NameLock::~NameLock() {
  close(static_cast<int>(handle_));
}

}  // namespace balls
