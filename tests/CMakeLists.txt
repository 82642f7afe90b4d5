find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# The first Python that has the tests' packages: Debian's may not be the first on the path.
find_program(first_python python3)
foreach(candidate ${BALLS_PYTHON} /usr/bin/python3 ${first_python})
  execute_process(COMMAND ${candidate} -c "import pytest, numpy, PIL, ase, Xlib" RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
  if(missing EQUAL 0)
    set(python ${candidate})
    break()
  endif()
endforeach()
if(NOT python)
  message(FATAL_ERROR "The tests need Python with pytest, NumPy, Pillow, ASE and Xlib. Run scripts/test, which installs them, "
                      "or configure with -DBUILD_TESTING=OFF.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(balls_tests ${sources})
target_include_directories(balls_tests PRIVATE .)
target_compile_options(balls_tests PRIVATE -O0)
target_link_libraries(balls_tests PRIVATE balls_validation balls_render GTest::gmock_main ${RAPIDCHECK_LIBRARY})

# One process for all: each new one would spend a second loading kernels.
add_test(NAME library COMMAND balls_tests)
add_test(NAME validate COMMAND balls validate)
foreach(folder cli app)
  add_test(NAME ${folder} COMMAND ${python} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT "BALLS_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
