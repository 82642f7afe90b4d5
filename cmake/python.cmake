# The Python for the tests, and the module `balls`.
if(BUILD_TESTING)
  # The first Python that has the tests' packages: Debian's may not be the first on the path.
  find_program(first_python python3)
  foreach(candidate ${BALLS_PYTHON} /usr/bin/python3 ${first_python})
    execute_process(COMMAND ${candidate} -c "import pytest, numpy, PIL, ase, gsd, matplotlib, Xlib" RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
    if(missing EQUAL 0)
      set(python ${candidate})
      break()
    endif()
  endforeach()
  if(NOT python)
    message(FATAL_ERROR "The tests need Python with pytest, NumPy, Pillow, ASE, gsd, Matplotlib and Xlib. Run scripts/test, which installs them, "
                        "or configure with -DBUILD_TESTING=OFF.")
  endif()
  set(Python_EXECUTABLE ${python})
endif()

# An interpreter cannot load a module that needs a sanitizer's runtime.
if(NOT (BALLS_PYTHON_MODULE OR BUILD_TESTING) OR BALLS_SANITIZE OR BALLS_FUZZ)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
pybind11_add_module(balls_python NO_EXTRAS src/python/module.cpp)
target_link_libraries(balls_python PRIVATE balls_world)

# With build/python on PYTHONPATH, the package works without being installed.
set(package ${PROJECT_BINARY_DIR}/python/balls)
set_target_properties(balls_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package}/bin)
file(GLOB python_sources CONFIGURE_DEPENDS src/python/balls/*.*)
foreach(source ${python_sources})
  configure_file(${source} ${package}/ COPYONLY)
endforeach()
file(CREATE_LINK ../../../balls ${package}/bin/balls SYMBOLIC)

if(SKBUILD)
  install(TARGETS balls_python LIBRARY DESTINATION balls COMPONENT python)
  install(TARGETS balls RUNTIME DESTINATION balls/bin COMPONENT python)
endif()
