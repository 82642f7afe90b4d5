// GCC 12's std::filesystem::path gives UTF-8 from string(), but reads narrow text by mbrtowc(), whose C
// runtime knows no UTF-8. The linker sends those calls here.
#include <array>
#include <cstring>
#include <cwchar>

#include "platform/windows/win32.hpp"

extern "C" std::size_t __wrap_mbrtowc(wchar_t* wide, const char* bytes, std::size_t available,
                                      std::mbstate_t* state) {
  // A letter of two halves leaves its last byte, and the second half, for the next call.
  std::array<wchar_t, 2> halves{};
  std::memcpy(&halves[0], state, sizeof(wchar_t));
  std::size_t taken = 1;
  if (halves[0] == 0) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    const std::size_t size = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    const int count = size > available ? 0
                                       : MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes,
                                                             static_cast<int>(size), halves.data(), 2);
    if (count == 0) halves = {L'\uFFFD', 0};
    if (count > 0) taken = size - (count - 1);
  }
  std::memcpy(state, &halves[1], sizeof(wchar_t));
  if (wide != nullptr) *wide = halves[0];
  return halves[0] == 0 ? 0 : taken;
}
