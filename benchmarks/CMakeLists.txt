find_package(box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(balls_peers ${sources})
target_link_libraries(balls_peers PRIVATE balls_validation box2d::box2d ${CHIPMUNK_LIBRARY})
