if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# Each folder is a library, and depends only on those above it here.
# With BALLS_JOIN_FOLDERS, one that JOINS another adds its files to that one's library.
function(balls_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 own "" JOINS "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/gl_context.cpp$|/platform/${other_system}/")
  set(links ${own_UNPARSED_ARGUMENTS})
  if(BALLS_JOIN_FOLDERS AND own_JOINS)
    set(library balls_${own_JOINS})
    target_sources(${library} PRIVATE ${sources})
    add_library(balls_${folder} ALIAS ${library})
    foreach(link ${links})
      if(TARGET ${link})
        get_target_property(real ${link} ALIASED_TARGET)
        if(link STREQUAL library OR real STREQUAL library)
          list(REMOVE_ITEM links ${link})
        endif()
      endif()
    endforeach()
  else()
    set(library balls_${folder})
    add_library(${library} STATIC ${sources})
  endif()
  target_link_libraries(${library} ${links})
endfunction()

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/scenes/*
     ${PROJECT_SOURCE_DIR}/assets/thumbnails/*)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}" -DFONT=${BALLS_FONT} -DICONS=${BALLS_ICONS}
          -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
set_source_files_properties(embedded_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
# These stand alone: X11's macros would break other files, and the rest are slow to compile.
set_source_files_properties(embedded_files.cpp platform/gl_context.cpp cli/request.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

balls_folder(core PUBLIC fmt::fmt glm::glm Threads::Threads)
target_sources(balls_core PRIVATE embedded_files.cpp)
target_compile_definitions(balls_core PUBLIC BALLS_VERSION="${PROJECT_VERSION}")
target_include_directories(balls_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels)
target_include_directories(balls_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR} ${FAST_FLOAT_INCLUDE_DIR})

balls_folder(model PUBLIC balls_core)
balls_folder(geometry JOINS model PUBLIC balls_model)
balls_folder(platform PUBLIC balls_core)
if(WIN32)
  target_link_options(balls_platform INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()
balls_folder(compute PUBLIC balls_platform OpenCL::OpenCL)
target_include_directories(balls_compute SYSTEM PUBLIC ${OPENCL_HPP_INCLUDE_DIR})
balls_folder(engine JOINS compute PUBLIC balls_compute balls_geometry balls_platform)
balls_folder(io JOINS model PUBLIC balls_model balls_platform PRIVATE PNG::PNG stb utf8::cpp PkgConfig::EXIF tomlplusplus::tomlplusplus PkgConfig::ZIP
             nlohmann_json::nlohmann_json)
balls_folder(rays JOINS compute PUBLIC balls_engine balls_io)
balls_folder(setup JOINS compute PUBLIC balls_engine balls_io)
balls_folder(validation JOINS compute PUBLIC balls_setup balls_rays)
balls_folder(sound JOINS compute PUBLIC balls_engine)
balls_folder(session PUBLIC balls_setup balls_rays balls_sound)
balls_folder(timeline JOINS session PUBLIC balls_setup)
balls_folder(readings JOINS session PUBLIC balls_setup)
if(NOT BALLS_JOIN_FOLDERS)
  target_link_libraries(balls_session PUBLIC balls_timeline balls_readings)
endif()
balls_folder(editor PUBLIC balls_session)

balls_folder(run JOINS session PUBLIC balls_session balls_validation nlohmann_json::nlohmann_json)

# Objects, so that the shared library and the Python module each have the whole of them.
if(NOT WIN32)
  file(GLOB library_sources CONFIGURE_DEPENDS library/*.cpp)
  add_library(balls_world OBJECT ${library_sources})
  target_link_libraries(balls_world PUBLIC balls_run ${CMAKE_DL_LIBS})
  add_library(balls_library SHARED)
  target_link_libraries(balls_library PRIVATE balls_world)
  target_compile_features(balls_library INTERFACE cxx_std_20)
  set_target_properties(balls_library PROPERTIES OUTPUT_NAME balls EXPORT_NAME balls VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(balls)
target_link_libraries(balls PRIVATE balls_run)
target_include_directories(balls SYSTEM PRIVATE ${CLI11_INCLUDE_DIR})

if(BALLS_WINDOW)
  balls_folder(render PUBLIC balls_session GLEW::GLEW PkgConfig::GLFW ${opengl_libraries})
  target_sources(balls_render PRIVATE platform/gl_context.cpp)
  target_compile_definitions(balls_render PUBLIC GLFW_INCLUDE_NONE GLEW_NO_GLU $<$<BOOL:${WIN32}>:GLEW_STATIC>)
  balls_folder(app JOINS render PUBLIC balls_render balls_editor imgui PRIVATE PkgConfig::SDL)
  target_link_options(balls PRIVATE $<$<BOOL:${BALLS_LINUX}>:LINKER:--wrap=glfwCreateStandardCursor>)
  target_link_libraries(balls PRIVATE balls_app)
  list(FILTER cli_sources EXCLUDE REGEX "/no_window.cpp$")
else()
  list(FILTER cli_sources EXCLUDE REGEX "/(window|record|shoot).cpp$")
endif()
target_sources(balls PRIVATE ${cli_sources})
if(WIN32)
  enable_language(RC)
  target_sources(balls PRIVATE ${PROJECT_SOURCE_DIR}/assets/windows/balls.rc)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/assets/windows/balls.rc PROPERTIES
                              INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/assets/windows)
endif()
