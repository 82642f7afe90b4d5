# scripts/install-packages names the Debian package behind each of these.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(EXIF REQUIRED IMPORTED_TARGET libexif)
find_path(OPENCL_HPP_INCLUDE_DIR CL/opencl.hpp REQUIRED)
find_path(CLI11_INCLUDE_DIR CLI/App.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
if(APPLE)
  find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
endif()

# A cross-build has only the headers of these, which are enough. Any more arguments are definitions for that case.
macro(find_package_or_headers package target header)
  find_package(${package} CONFIG QUIET)
  if(NOT TARGET ${target})
    find_path(${package}_INCLUDE_DIR ${header})
    if(NOT ${package}_INCLUDE_DIR)
      message(FATAL_ERROR "Balls needs ${package}; README.md says which version. Where the system has no package of it, as "
                          "Ubuntu 22.04 has none of toml++, its headers are enough: copy them so that "
                          "/usr/local/include/${header} exists, and start again.")
    endif()
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${package}_INCLUDE_DIR})
    target_compile_definitions(${target} INTERFACE ${ARGN})
  endif()
endmacro()
find_package_or_headers(fmt fmt::fmt fmt/format.h FMT_HEADER_ONLY)
find_package_or_headers(glm glm::glm glm/glm.hpp)
find_package_or_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp)
find_package_or_headers(tomlplusplus tomlplusplus::tomlplusplus toml++/toml.h)

# Its CMake package names its target differently in each version.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(utf8::cpp INTERFACE IMPORTED)
target_include_directories(utf8::cpp INTERFACE ${UTFCPP_INCLUDE_DIR})

# Debian has stb and Dear ImGui as libraries. Where there is none, or a copy of the source is named, they are compiled here.
function(foreign_library name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

if(NOT STB_INCLUDE_DIR)
  pkg_check_modules(STB QUIET IMPORTED_TARGET stb)
endif()
if(TARGET PkgConfig::STB)
  add_library(stb ALIAS PkgConfig::STB)
else()
  find_path(STB_INCLUDE_DIR stb_image_resize.h PATH_SUFFIXES stb REQUIRED DOC "A copy of stb's headers")
  file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_resize.h>\n#include <stb_image_write.h>\n#include <stb_truetype.h>\n")
  foreign_library(stb ${PROJECT_BINARY_DIR}/stb.c)
  target_include_directories(stb SYSTEM PUBLIC ${STB_INCLUDE_DIR})
  target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_RESIZE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION
                             STB_TRUETYPE_IMPLEMENTATION)
endif()

# Without one of these, the overlay uses Dear ImGui's own font, and captions and shapes of text are refused.
find_file(BALLS_FONT NAMES Inter-Medium.otf Inter-Medium.ttf DejaVuSans.ttf
          PATHS /usr/share/fonts ~/Library/Fonts PATH_SUFFIXES opentype/inter truetype/inter truetype/dejavu
          NO_CMAKE_FIND_ROOT_PATH DOC "The font to build into the executable")

if(NOT BALLS_WINDOW)
  return()
endif()

if(BALLS_LINUX)
  find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
  set(opengl_libraries OpenGL::OpenGL OpenGL::GLX OpenGL::EGL ${CMAKE_DL_LIBS})
else()
  find_package(OpenGL REQUIRED)
  set(opengl_libraries OpenGL::GL)
endif()
find_package(GLEW REQUIRED)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3>=3.3)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)

if(NOT IMGUI_SOURCE_DIR)
  pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui)
endif()
if(TARGET PkgConfig::IMGUI)
  add_library(imgui ALIAS PkgConfig::IMGUI)
else()
  find_path(IMGUI_SOURCE_DIR imgui.cpp PATH_SUFFIXES imgui REQUIRED DOC "A copy of Dear ImGui's source")
  set(sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_glfw backends/imgui_impl_opengl3
              misc/cpp/imgui_stdlib)
  list(TRANSFORM sources REPLACE ".+" "${IMGUI_SOURCE_DIR}/\\0.cpp")
  foreign_library(imgui ${sources})
  target_include_directories(imgui SYSTEM PUBLIC ${IMGUI_SOURCE_DIR} ${IMGUI_SOURCE_DIR}/misc/cpp)
  target_link_libraries(imgui PRIVATE stb PkgConfig::GLFW ${CMAKE_DL_LIBS} $<$<BOOL:${WIN32}>:imm32>)
  target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
endif()

# Without this, buttons have only their names.
find_file(BALLS_ICONS NAMES fontawesome-webfont.ttf PATHS /usr/share/fonts ~/Library/Fonts PATH_SUFFIXES truetype/font-awesome
          NO_CMAKE_FIND_ROOT_PATH DOC "Font Awesome 4, to build into the executable")
