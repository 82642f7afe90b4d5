// What to install on this system, for the end of an error's message.
#pragma once

#include <string_view>

namespace balls::advice {

#if defined(_WIN32)
inline constexpr std::string_view openCl =
    "Install one:\n"
    "  a GPU     the newest graphics driver from nvidia.com, amd.com or intel.com, which includes OpenCL\n"
    "  any CPU   Intel's \"CPU Runtime for OpenCL Applications\"";
inline constexpr std::string_view openGl =
    "Install the newest graphics driver from nvidia.com, amd.com or intel.com";
inline constexpr std::string_view ffmpeg = "winget install ffmpeg";
#elif defined(__APPLE__)
inline constexpr std::string_view openCl = "macOS has its own, but a virtual machine may lack it";
inline constexpr std::string_view openGl = "It needs a user who is logged in at the Mac's own screen";
inline constexpr std::string_view ffmpeg = "brew install ffmpeg";
#else
inline constexpr std::string_view openCl =
    "Install one; on Debian or Ubuntu:\n"
    "  any CPU      sudo apt install pocl-opencl-icd\n"
    "  NVIDIA GPU   on Debian, add non-free to APT's sources, and sudo apt install nvidia-opencl-icd;\n"
    "               on Ubuntu it comes with the graphics driver\n"
    "  AMD GPU      from Debian 13 and Ubuntu 24.04 on, sudo apt install mesa-opencl-icd, and set\n"
    "               RUSTICL_ENABLE=radeonsi; on older systems, ROCm from amd.com\n"
    "  Intel GPU    sudo apt install intel-opencl-icd; where there is no such package, as in Debian 13,\n"
    "               sudo apt install mesa-opencl-icd, and set RUSTICL_ENABLE=iris";
inline constexpr std::string_view openGl = "Install a driver: sudo apt install libegl-mesa0 libgl1-mesa-dri";
inline constexpr std::string_view ffmpeg = "sudo apt install ffmpeg";
#endif

}  // namespace balls::advice
