# scripts/install-packages names the Debian package behind each of these.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenCL REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(EXIF REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
find_path(OPENCL_HPP_INCLUDE_DIR CL/opencl.hpp REQUIRED)
find_path(CLI11_INCLUDE_DIR CLI/App.hpp REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# Without one of these, the overlay uses Dear ImGui's own font, and captions and shapes of text are refused.
find_file(BALLS_FONT NAMES Inter-Medium.otf Inter-Medium.ttf DejaVuSans.ttf
          PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/inter truetype/dejavu
          DOC "The font to build into the executable")

if(NOT BALLS_WINDOW)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL GLX EGL)
find_package(GLEW REQUIRED)
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)

# Without this, buttons have only their names.
find_file(BALLS_ICONS NAMES fontawesome-webfont.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/font-awesome
          DOC "Font Awesome 4, to build into the executable")
