# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

add_custom_command(
  OUTPUT balls.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:balls> -DVERSION=${PROJECT_VERSION}
          -DTEMPLATE=${PROJECT_SOURCE_DIR}/assets/balls.1.in -P ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake
  DEPENDS balls assets/balls.1.in cmake/man_page.cmake
  VERBATIM)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(man_page ALL DEPENDS balls.1)
endif()

install(TARGETS balls)
install(FILES ${PROJECT_BINARY_DIR}/balls.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/completion.bash RENAME balls DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE RENAME copyright TYPE DOC)
if(BALLS_WINDOW AND BALLS_LINUX)
  install(FILES assets/balls.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/balls.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  # The executable embeds these fonts, whose licences must travel with it.
  if(BALLS_FONT MATCHES "Inter" AND EXISTS /usr/share/doc/fonts-inter/copyright)
    install(FILES /usr/share/doc/fonts-inter/copyright RENAME copyright-inter TYPE DOC)
  endif()
  if(BALLS_ICONS AND EXISTS /usr/share/doc/fonts-font-awesome/copyright)
    install(FILES /usr/share/doc/fonts-font-awesome/copyright RENAME copyright-font-awesome TYPE DOC)
  endif()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/balls)
install(TARGETS balls_library EXPORT balls INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/library/balls.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/balls)
install(EXPORT balls NAMESPACE balls:: FILE balls-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(balls-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/balls-config-version.cmake DESTINATION ${package_folder})

if(NOT BALLS_LINUX)
  return()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME balls-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/bundle_libraries.cmake)
set(CPACK_BALLS_LIBDIR ${CMAKE_INSTALL_LIBDIR})
set(CPACK_BALLS_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Balls project")
set(CPACK_PACKAGE_DESCRIPTION "From three balls to millions, with checked physics, tools and instruments.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Drivers are loaded at run time, so the libraries that are linked do not name them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
if(BALLS_WINDOW)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
endif()
include(CPack)
