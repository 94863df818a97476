cmake_minimum_required(VERSION 3.16)
project(consumer C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(aglar GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(aglar)
else()
  add_subdirectory(${FOLDER} aglar)
endif()

add_executable(consumer ../every_algorithm.c)
target_link_libraries(consumer PRIVATE aglar::aglar)

if(UNIX)
  add_library(plugin SHARED ../every_algorithm.c)
  target_link_libraries(plugin PRIVATE aglar::aglar)
endif()
