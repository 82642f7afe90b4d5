find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(fuzz/main|faults/[a-z_]+).cpp$")
if(NOT BALLS_WINDOW)
  list(FILTER sources EXCLUDE REGEX "/render/[a-z_]+.cpp$")
endif()
add_executable(balls_tests ${sources})
target_include_directories(balls_tests PRIVATE .)
target_compile_options(balls_tests PRIVATE -O0)
target_link_libraries(balls_tests PRIVATE balls_run balls_editor $<$<BOOL:${BALLS_WINDOW}>:balls_render> GTest::gmock_main
                      ${RAPIDCHECK_LIBRARY})

add_library(failing_driver MODULE faults/failing_driver.cpp)
target_link_libraries(failing_driver PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(failing_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} CXX_VISIBILITY_PRESET default)

# Without libFuzzer it is only compiled, so that it stays in step with the readers.
add_library(fuzz_main OBJECT fuzz/main.cpp)
target_include_directories(fuzz_main PUBLIC .)
target_link_libraries(fuzz_main PUBLIC balls_run)
if(BALLS_FUZZ)
  add_executable(balls_fuzz fuzz/readers.cpp)
  target_link_libraries(balls_fuzz PRIVATE fuzz_main -fsanitize=fuzzer)
endif()

# Two processes for all: each new one would spend a second loading kernels.
foreach(half 0 1)
  add_test(NAME library_${half} COMMAND balls_tests)
  set_tests_properties(library_${half} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
endforeach()
function(add_pytest name)
  add_test(NAME ${name} COMMAND ${python} -B -m pytest -q -rs -p no:cacheprovider ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "BALLS_BUILD=${PROJECT_BINARY_DIR}")
endfunction()
add_pytest(release release)
if(TARGET balls_python)
  add_pytest(python python -m "not slow")
endif()
add_pytest(install install)

# `scripts/test all` adds these.
add_pytest(cli cli --ignore cli/test_races.py -m "not slow")
add_test(NAME validate COMMAND balls validate)
add_pytest(physics physics)
set_tests_properties(cli validate physics PROPERTIES LABELS slow)
# Its scenes are small, so a second thread would only cost the time to wake it.
set_property(TEST physics APPEND PROPERTY ENVIRONMENT POCL_MAX_PTHREAD_COUNT=1)
if(BALLS_WINDOW)
  add_pytest(app app)
  set_tests_properties(app PROPERTIES LABELS slow)
endif()

# And .ci/run these too.
add_pytest(races cli/test_races.py)
add_pytest(windows systems/test_windows.py)
add_pytest(slow cli python --ignore cli/test_races.py -m slow)
add_pytest(rusticl systems/test_rusticl.py)
add_pytest(devices systems/test_other_devices.py)
add_test(NAME macos COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-macos core platform)
add_pytest(packages systems/test_packages.py)
set_tests_properties(races windows slow rusticl devices macos packages PROPERTIES LABELS ci)
