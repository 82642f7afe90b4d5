# Run by cpack on the staged files. It copies shared libraries into lib/balls, with their licences.
#
# The .deb takes only those whose package changes its name from one release of Debian to the next. The tarball takes
# all but the C and C++ runtimes, and looks among them last: a driver needs the system's own libdrm or libX11.
find_program(patchelf patchelf)
if(NOT patchelf)
  message(FATAL_ERROR "Packaging needs patchelf: run scripts/install-packages package")
endif()

set(root ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
cmake_path(NORMAL_PATH root)
string(REGEX REPLACE "/$" "" root ${root})
if(CPACK_GENERATOR STREQUAL DEB)
  set(wanted "^lib(fmt|zip)\\.")
  set(system_first "")
else()
  set(wanted ".")
  set(system_first "/usr/lib/${CPACK_BALLS_ARCHITECTURE}:/usr/lib64:/usr/lib:")
endif()

function(look_in_bundle file)
  cmake_path(GET file PARENT_PATH folder)
  file(RELATIVE_PATH bundle ${folder} ${root}/lib/balls)
  execute_process(COMMAND ${patchelf} --force-rpath --set-rpath "${system_first}$ORIGIN/${bundle}" ${file}
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/balls RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX twin
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
foreach(name ${twin_FILENAMES})
  list(GET twin_${name} 0 library)
  list(APPEND libraries ${library})
endforeach()

set(notices ${root}/share/doc/balls/bundled)
file(MAKE_DIRECTORY ${root}/lib/balls ${notices})
foreach(library ${libraries})
  cmake_path(GET library FILENAME name)
  if(NOT name MATCHES "${wanted}")
    continue()
  endif()
  file(COPY_FILE ${library} ${root}/lib/balls/${name})
  if(system_first)
    look_in_bundle(${root}/lib/balls/${name})
  endif()
  execute_process(COMMAND dpkg-query --search "*/${CPACK_BALLS_ARCHITECTURE}/${name}" "*/${CPACK_BALLS_ARCHITECTURE}/*/${name}"
                  OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package}_\${source:Version}" ${package}
                  OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE /usr/share/doc/${package}/copyright ${notices}/${source}.txt)
endforeach()

look_in_bundle(${root}/bin/balls)
look_in_bundle(${root}/${CPACK_BALLS_LIBDIR}/libballs.so.${CPACK_PACKAGE_VERSION})
